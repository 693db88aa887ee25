"""A member's changes to a reel. Each gives a new cut list at once, which nobody else sees until
it is rendered."""

from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from pydantic import TypeAdapter

from matchreel.club.reels import Plan, Reels
from matchreel.club.values import Doubt, Member, Reel
from matchreel.domain.cut_list import Clip, Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.footage import Spot
from matchreel.domain.match import Mark
from matchreel.domain.play import Play
from matchreel.domain.request import Corrections
from matchreel.editing.answers import score_words, scorer_words
from matchreel.editing.corrections import Edit
from matchreel.editing.doubts import doubtful_plays
from matchreel.editing.marks import play_title
from matchreel.editing.vague import addition_words, likeliest, made_exact
from matchreel.library.database import Library
from matchreel.library.editor import Editor
from matchreel.library.music import store_sent_music
from matchreel.library.reels import Order
from matchreel.library.tables import RevisionRow
from matchreel.requests.intent import ParsedRequest, draft_for
from matchreel.selection.trims import checked_trim

MOST_STEPS = 30
"""How far back changes can be undone."""
UNCORRECTED = Corrections()


@dataclass(frozen=True)
class Step:
    """Everything that has been changed so far."""

    draft: Draft
    marks: tuple[Mark, ...] = ()


STEPS = TypeAdapter(list[Step])


class Revision:
    def __init__(self, library: Library, reels: Reels, member: Member, reel: Reel) -> None:
        self._library, self._reels, self._member, self.reel = library, reels, member, reel
        self.editor = Editor.for_member(library, member.id, reel.match_ids, reel.sport)
        with library.session() as session:
            row = session.get(RevisionRow, (reel.id, member.id))
        self.steps = STEPS.validate_python(row.steps) if row else []
        self.made = self._cut(self._now)
        self.remarks: tuple[str, ...] = ()
        """On the last typed change."""

    @property
    def clips(self) -> dict[float, Clip]:
        """By their play's key moment, which is how the page names a play."""
        return {clip.play.moment: clip for clip in self.made.cut_list.clips}

    @property
    def changed(self) -> bool:
        """Whether the list differs from the video, also by someone else's corrections."""
        retitled = self.reel.outcome and self.editor.heading != self.reel.outcome.heading
        return bool(self.steps or retitled or self.made.draft.clips != self.reel.draft.clips)

    @property
    def doubts(self) -> list[Doubt]:
        if not (kind := self.reel.sport.scoring_kind):
            return []
        return [
            self._doubt(play, f"{play.minute}: {play_title(kind.label, play.team)}?")
            for play in doubtful_plays(self.made.match, self.made.draft.request)
        ]

    def likeliest(self, message: ParsedRequest) -> list[Doubt]:
        """For "you missed a goal": each moment's question is the message that would add it."""
        match, sport, missed = self.made.match, self.reel.sport, message.corrections.missed
        assert missed
        draft = replace(self.made.draft, request=message.following(self.made.draft.request))
        plays = likeliest(match, missed, draft, sport)
        return [self._doubt(play, addition_words(play, missed, match, sport)) for play in plays]

    def check(self, message: ParsedRequest) -> None:
        """Raises any question that these corrections leave open."""
        made_exact(message.corrections, self.made.match, self.made.draft, self.reel.sport)

    def score(self) -> str:
        return score_words(self.made.match, self.made.cut_list, self.reel.sport)

    def scorers(self) -> str:
        return scorer_words(self.made.match, self.reel.sport)

    def settle(self, moment: float, *, scored: bool) -> bool:
        """Answers one of the `doubts`; False if it is none."""
        play = next((play for play in self.made.match.plays if play.holds(moment)), None)
        kind = self.reel.sport.scoring_kind
        if not (play and kind and play.may_score):
            return False
        self._take(
            self.made.draft, Mark(self._spot(play), kind.name, "label" if scored else "deny")
        )
        return True

    def play_at(self, moment: float) -> Play | None:
        return next((play for play in self.made.match.plays if play.moment == moment), None)

    def why_left_out(self, play: Play) -> str:
        footage, draft = self.made.match.footage, self.made.draft
        times = [(footage.time_of(spot), keep) for spot, keep in draft.picks]
        picks = [keep for time, keep in times if time is not None and play.holds(time)]
        if picks and not picks[-1]:
            return "you dropped it"
        if draft.request.only or draft.request.without or draft.request.half:
            return "not asked for, or no room"
        return "no room for it" if play.kind.worth > 1 or picks else "little happens"

    def pick(self, play: Play, *, keep: bool) -> None:
        self._take(self.made.draft.picking(self._spot(play), keep=keep))

    def trim(self, play: Play, start: float, end: float) -> None:
        trim = checked_trim(self.made.match.footage, self._spot(play), start, end)
        self._take(self.made.draft.trimming(trim))

    def relabel(self, play: Play, kind: str, team: str | None) -> None:
        """Denied first, or calling a goal a corner would make it a goal from a corner."""
        spot = self._spot(play)
        denial = [Mark(spot, play.kind.name, "deny")] if kind != play.kind.name else []
        self._take(self.made.draft, *denial, Mark(spot, kind, "label", team))

    def add(self, time: float, kind: str | None) -> None:
        spot = self.made.match.footage.spot(time)
        self._take(self.made.draft.picking(spot, keep=True), Mark(spot, kind, "add"))

    def switch(self, field: str, *, on: bool) -> None:
        """Turns a part of the finish on or off. Slow motion is on for the goals, as by default."""
        self._ask(**{field: None if field == "slow_motion" and on else on})

    def set_music(self, content: bytes | None) -> None:
        self._ask(music=None if content is None else store_sent_music(self._library, content))

    def hear(self, text: str) -> Plan | None:
        """Takes a typed change. One that is about other matches too gives a plan to order."""
        reel, message = self.reel, self._reels.parse(text, self.reel.sport)
        if message.corrections.undo and self.steps:
            self.undo()
            return None
        if not (message.fields or message.corrections):
            raise RequestError('Say what to change, such as "longer", "vertical" or "drop 3".')
        if message.corrections.undo or (message.stated.season and not self.editor.is_season):
            return self._reels.plan(self._member, text, reel.sport, None, answering=reel)
        self._take(draft_for(message, self.made.draft, reply=True), corrections=message.corrections)
        self.remarks = message.remarks
        return None

    def undo(self) -> None:
        self._keep(self.steps[:-1])

    def plan(self) -> Plan:
        """The reel with all of the changes."""
        reel, marks = self.reel, self._now.marks
        order = Order(self.made.draft, marks=marks, revises=reel.id, sport=reel.order.sport)
        return Plan(reel.match_ids, order)

    @property
    def _now(self) -> Step:
        return self.steps[-1] if self.steps else Step(self.reel.draft)

    def _doubt(self, play: Play, question: str) -> Doubt:
        part, second = self.made.match.footage.locate(play.moment)
        start, end = (time - play.moment + second for time in (play.core[0], play.end))
        excerpt = part.fingerprint, max(0, int(start)), ceil(end)
        return Doubt(play.moment, question, excerpt, part.size_wh)

    def _ask(self, **fields: Any) -> None:
        draft = self.made.draft
        slowed = () if fields.get("slow_motion") is False else draft.slowed
        self._take(replace(draft, request=replace(draft.request, **fields), slowed=slowed))

    def _spot(self, play: Play) -> Spot:
        return self.made.match.footage.spot(play.moment)

    def _cut(self, step: Step, corrections: Corrections = UNCORRECTED) -> Edit:
        return self.editor.edit(Order(step.draft, corrections, marks=step.marks))

    def _take(self, draft: Draft, *marks: Mark, corrections: Corrections = UNCORRECTED) -> None:
        """A change that leaves no reel is refused, and not kept."""
        self.made = self._cut(Step(draft, (*self._now.marks, *marks)), corrections)
        self._keep([*self.steps, Step(self.made.draft, tuple(self.made.marks))])

    def _keep(self, steps: list[Step]) -> None:
        self.steps = steps[-MOST_STEPS:]
        row = RevisionRow(reel_id=self.reel.id, member_id=self._member.id)
        row.steps = STEPS.dump_python(self.steps, mode="json")
        with self._library.session() as session:
            session.merge(row)
