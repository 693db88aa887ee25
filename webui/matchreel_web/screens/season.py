"""A reel of all of the season's matches."""

from matchreel.sports import DEFAULT_SPORT, sport_named
from matchreel_web.parts import say
from matchreel_web.screens import asking, reel_list
from matchreel_web.screens.failures import show_gone
from matchreel_web.visit import Visit, back


def show(visit: Visit, name: str) -> None:
    sport = sport_named(name or DEFAULT_SPORT)
    matches = visit.site.matches.season(sport.name)
    if not matches:
        show_gone(visit)
        return
    back("All matches")
    say("The season", "title")
    say(f"The best of {len(matches)} matches in one reel.", "faint")
    reel_list.show(visit, None, sport)
    say("Make a reel", "section")
    asking.show(visit, [match.id for match in matches], sport, season=True)
