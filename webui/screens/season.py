"""A reel of all of the season's matches."""

from engine.sports import sport_named
from webui.parts import say
from webui.screens import asking, reel_list
from webui.screens.failures import show_gone
from webui.visit import Visit, back


def show(visit: Visit) -> None:
    matches = visit.site.matches.season()
    if not matches:
        show_gone(visit)
        return
    sport = sport_named(matches[-1].sport)
    back("All matches")
    say("The season", "title")
    say(f"The best of {len(matches)} matches in one reel.", "faint")
    reel_list.show(visit, None, sport)
    say("Make a reel", "section")
    asking.show(visit, [match.id for match in matches], sport, season=True)
