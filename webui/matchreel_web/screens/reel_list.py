"""The panel that lists the reels of a match, or of the season."""

from matchreel.domain.match import Sport
from matchreel.domain.request import Corrections
from matchreel.jobs.orders import PICTURE_FILE, StoredReel
from matchreel.library.tables import Job
from matchreel.requests.echo import echo
from matchreel.sports import sport_named
from matchreel_web.parts import Row, rows, say
from matchreel_web.visit import Visit, go


def show(visit: Visit, match_id: int | None, sport: Sport) -> None:
    names = {member.id: member.name for member in visit.site.members.all()}

    def row(reel: StoredReel, job: Job) -> Row:
        asked = echo(reel.order.draft.request, Corrections(), sport_named(reel.order.sport))
        if not reel.playable:
            return Row(reel.id, asked, "One question first" if reel.outcome else "On its way\u2026")
        by = f"by {names[job.member_id]}" if job.member_id in names else ""
        return Row(reel.id, asked, by, f"/reels/{reel.id}/{PICTURE_FILE}")

    reels = visit.site.gallery.reels(visit.member, match_id)
    if reels := [pair for pair in reels if match_id or pair[0].order.sport == sport.name]:
        say("Reels", "section")
        if tap := rows("reels", [row(*pair) for pair in reels], at_once=3):
            go(reel=tap.id)
