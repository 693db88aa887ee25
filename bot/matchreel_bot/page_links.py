"""Hands a member a link to the page that signs them in."""

from matchreel.downloads.links import INSTEAD
from matchreel.library.passes import DAYS, Passes
from matchreel.library.tables import Member
from matchreel_bot import texts
from matchreel_bot.club import Club
from matchreel_bot.memory import Place

ASK_ME = "page"
"""What /start carries when someone comes from a group to ask for their link."""


def way_to_the_page(
    club: Club, member: Member, place: Place, reel: str | None = None
) -> str | None:
    """None where no phone could open it. In a group, everyone would be signed in as this member."""
    if club.reach.scope == "computer":
        return None
    if place.is_group:
        link = f"https://t.me/{club.bot.username}?start={ASK_ME}"
        return f"Tap here, and I will send you your own link:\n{link}"
    link = club.reach.sign_in(Passes(club.library).issue(member, "link"), reel)
    warning = f"It signs you in for the next {DAYS['link']} days, so do not forward it."
    return f"{link}\n{warning} {club.reach.caveat}".strip()


def with_way_out(club: Club, member: Member, place: Place, refusal: str) -> str:
    """A refusal of a video that could come by the page goes on to say how to get there."""
    if refusal != texts.TOO_BIG and INSTEAD not in refusal:
        return refusal
    way = way_to_the_page(club, member, place)
    if INSTEAD in refusal:
        return f"{refusal}\n{way or ''}".strip()
    if way is None:
        return f"{refusal} {texts.BY_LINK}"
    away = f"\n\nAway from there? {texts.BY_LINK}" if club.reach.scope == "home" else ""
    return f"{refusal} {texts.BY_PAGE}\n{way}{away}"
