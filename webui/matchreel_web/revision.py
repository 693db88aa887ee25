"""A member's changes to a reel. Each gives a new cut list at once; nothing is rendered."""

from dataclasses import replace

from matchreel.domain.cut_list import Clip, Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.footage import Spot
from matchreel.domain.match import Mark
from matchreel.domain.play import Play
from matchreel.domain.request import Corrections
from matchreel.editing.corrections import Edit
from matchreel.jobs.orders import Order, StoredReel
from matchreel.library.worksheets import Step, Worksheet
from matchreel.requests.reader import parse_request
from matchreel.selection.trims import checked_trim
from matchreel_web.visit import Visit

UNCORRECTED = Corrections()


class Revision:
    def __init__(self, visit: Visit, reel: StoredReel) -> None:
        assert reel.outcome
        self.visit, self.reel = visit, reel
        self.desk = visit.desk(reel.match_ids, reel.order.sport)
        self._sheet = Worksheet(visit.site.library, reel.id, visit.member.id)
        self.steps, self._first = self._sheet.steps(), Step(reel.outcome.draft)
        self.made = self._cut(self._now)

    @property
    def clips(self) -> dict[float, Clip]:
        """By their play's key moment, which is how the page names a play."""
        return {clip.play.moment: clip for clip in self.made.cut_list.clips}

    def play_at(self, moment: float) -> Play | None:
        return next((play for play in self.made.match.plays if play.moment == moment), None)

    def pick(self, play: Play, *, keep: bool) -> None:
        self._take(self._draft.picking(self._spot(play), keep=keep))

    def trim(self, play: Play, start: float, end: float) -> None:
        trim = checked_trim(self.made.match.footage, self._spot(play), start, end)
        self._take(self._draft.trimming(trim))

    def relabel(self, play: Play, kind: str, team: str | None) -> None:
        """Denied first, or calling a goal a corner would make it a goal from a corner."""
        spot = self._spot(play)
        denial = [Mark(spot, play.kind.name, "deny")] if kind != play.kind.name else []
        self._take(self._draft, *denial, Mark(spot, kind, "label", team))

    def add(self, time: float, kind: str | None) -> None:
        spot = self.made.match.footage.spot(time)
        self._take(self._draft.picking(spot, keep=True), Mark(spot, kind, "add"))

    def hear(self, sentence: str) -> None:
        message = parse_request(sentence, self.desk.sport, self.desk.notes.people())
        if not (message.fields or message.corrections):
            raise RequestError('Say what to change, such as "longer", "vertical" or "drop 3".')
        if message.stated.season and not self.desk.several:
            raise RequestError("For the whole season, go back to all matches.")
        request = message.following(self._draft.request)
        self._take(replace(self._draft, request=request), corrections=message.corrections)

    def undo(self) -> None:
        self._sheet.keep(self.steps[:-1])

    def render(self) -> str:
        """Gives the id of the new reel."""
        order = Order(
            self._draft,
            UNCORRECTED,
            marks=self._now.marks,
            revises=self.reel.id,
            sport=self.reel.order.sport,
        )
        return self.visit.order(self.reel.match_ids, order)

    @property
    def _now(self) -> Step:
        return self.steps[-1] if self.steps else self._first

    @property
    def _draft(self) -> Draft:
        return self.made.draft

    def _spot(self, play: Play) -> Spot:
        return self.made.match.footage.spot(play.moment)

    def _cut(self, step: Step, corrections: Corrections = UNCORRECTED) -> Edit:
        return self.desk.edit(Order(step.draft, corrections, marks=step.marks))

    def _take(self, draft: Draft, *marks: Mark, corrections: Corrections = UNCORRECTED) -> None:
        """A change that leaves no reel is refused, and not kept."""
        self.made = self._cut(Step(draft, (*self._now.marks, *marks)), corrections)
        self.steps.append(Step(self.made.draft, tuple(self.made.marks)))
        self._sheet.keep(self.steps)
