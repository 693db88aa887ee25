"""A member's changes to a reel. Each gives a new cut list at once, which nobody else sees until
it is rendered."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import ceil
from typing import Any

from pydantic import TypeAdapter

from matchreel.club.reels import Plan, Reels
from matchreel.club.values import Doubt, Member, Reel, check_coach
from matchreel.domain import timecode
from matchreel.domain.cut_list import Aim, Clip, Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.footage import Spot
from matchreel.domain.heading import one_line
from matchreel.domain.match import Mark
from matchreel.domain.play import Play
from matchreel.domain.request import Corrections, Tag
from matchreel.editing.answers import score_words, scorer_words
from matchreel.editing.corrections import Edit, additions_at, numbered
from matchreel.editing.doubts import doubtful_plays
from matchreel.editing.marks import play_title
from matchreel.editing.vague import addition_words, likeliest, made_exact
from matchreel.library.database import Library
from matchreel.library.editor import Editor
from matchreel.library.music import store_sent_music
from matchreel.library.reels import Order
from matchreel.library.tables import RevisionRow
from matchreel.rendering.canvas import aimed_shares, canvas_for
from matchreel.requests.intent import ParsedRequest, draft_for
from matchreel.selection.consent import forbidden, permitted
from matchreel.selection.priority import FILLED_SHARE
from matchreel.selection.trims import checked_trim

MOST_STEPS = 30
"""How far back changes can be undone."""
UNCORRECTED = Corrections()


@dataclass(frozen=True)
class Step:
    """Everything that has been changed so far."""

    draft: Draft
    marks: tuple[Mark, ...] = ()
    retracted: tuple[Mark, ...] = ()
    words: str = ""
    """What this step did."""


STEPS = TypeAdapter(list[Step])


class Revision:
    def __init__(self, library: Library, reels: Reels, member: Member, reel: Reel) -> None:
        self._library, self._reels, self._member, self.reel = library, reels, member, reel
        editor = Editor.for_member(library, member.id, reel.match_ids, reel.sport)
        self.editor = replace(editor, looks=False)
        with library.session() as session:
            row = session.get(RevisionRow, (reel.id, member.id))
        self.steps = STEPS.validate_python(row.steps) if row else []
        self.made = self._cut(self._now)
        self.remarks: tuple[str, ...] = ()
        """What the last change did."""

    @property
    def clips(self) -> dict[float, Clip]:
        """By their play's key moment, which is how the page names a play."""
        return {clip.play.moment: clip for clip in self.made.cut_list.clips}

    @property
    def is_off_length(self) -> bool:
        """Whether edits have taken it away from the length that was asked."""
        request, seconds = self.made.draft.request, self.made.cut_list.seconds
        fits = request.whole or FILLED_SHARE * request.seconds <= seconds <= request.seconds
        return self._as_asked.fixed and not fits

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
        draft, spot = self._as_asked, self._spot(play)
        draft = draft.picking(spot, keep=True) if scored and draft.fixed else draft
        words = f"{'Confirmed' if scored else 'Ruled out'} the {kind.label}{_minute(play)}"
        self._take(words, draft, Mark(spot, kind.name, "label" if scored else "deny"))
        return True

    def play_at(self, moment: float) -> Play | None:
        plays = (*(clip.play for clip in self.made.cut_list.clips), *self.made.match.plays)
        return next((play for play in plays if play.moment == moment), None)

    @property
    def left_out(self) -> list[Play]:
        """The best first."""
        shown, spans = [clip.play for clip in self.made.cut_list.clips], forbidden(self.made.match)
        plays = (
            play
            for play in self.made.match.plays
            if permitted(play, spans)
            and not any(clip.moment == play.moment or clip.holds(play.moment) for clip in shown)
        )
        return sorted(plays, key=lambda play: -play.worth)

    def was_dropped(self, play: Play) -> bool:
        picks = self.made.draft.picks
        return bool(picks) and dict(picks).get(self._spot(play)) is False

    def may_remove(self, play: Play) -> bool:
        """Whether it is a moment that this member added. The owner may remove anyone's."""
        try:
            return bool(self._additions(play))
        except RequestError:
            return False

    def frame_of(self, play: Play) -> tuple[float, float]:
        """The shares of the picture that its frame shows once it has been pointed."""
        cut_list, (part, _) = self.made.cut_list, self.made.match.footage.locate(play.moment)
        return aimed_shares(part.size_wh, canvas_for(cut_list.clips, cut_list.request).size_wh)

    def pick(self, play: Play, *, keep: bool) -> None:
        if keep != (play.moment in self.clips):
            words = f"{'Kept' if keep else 'Dropped'} {_named(play)}"
            self._take(words, self._by_hand.picking(self._spot(play), keep=keep))

    def adjust(self, play: Play, start: float, end: float, aim: Aim | None) -> None:
        """Keeps a play with these ends, and with its frame pointed there or left to itself."""
        draft, spot, clip = self._by_hand, self._spot(play), self.clips.get(play.moment)
        trimmed = not clip or (clip.start, clip.end) != (start, end)
        if trimmed:
            draft = draft.trimming(checked_trim(self.made.match.footage, spot, start, end))
        if aimed := aim != (clip.aim if clip else None):
            draft = replace(draft, aims=(*draft.aims, (spot, aim)))
        if trimmed or aimed:
            verb = "Kept" if not clip else "Trimmed" if trimmed else "Reframed"
            self._take(f"{verb} {_named(play)}", draft)

    def spotlight(self, play: Play, second: float, aim: Aim) -> None:
        """Marks the player who is at a point of the picture, at a second of the play's video."""
        draft, spot = self._by_hand, replace(self._spot(play), second=second)
        draft = replace(
            draft.picking(self._spot(play), keep=True), spotlights=(*draft.spotlights, (spot, aim))
        )
        self._take(f"Marked a player in {_named(play)}", draft)

    def relabel(self, play: Play, kind: str, team: str | None) -> None:
        """Denied first, or calling a goal a corner would make it a goal from a corner."""
        spot, label = self._spot(play), self.reel.sport.kind(kind).label
        denial = [Mark(spot, play.kind.name, "deny")] if kind != play.kind.name else []
        words = f"{'Marked' if denial else 'Confirmed'} the {label}{_minute(play)}"
        self._take(words, self._by_hand, *denial, Mark(spot, kind, "label", team))

    def tag(self, play: Play, name: str, *, on: bool) -> None:
        """It holds for the whole team at once."""
        if not on and (team := self.editor.team) and team.hides(name):
            check_coach(self._member, team.id, "take that tag off")
        mark = Mark(self._spot(play), None, "tag" if on else "untag", name=name)
        self.editor.corrections(self.made.match).tag(self.editor.person, mark)
        self.made, verb = self._cut(self._now), "Tagged" if on else "Untagged"
        self.remarks = (f"{verb} {name} in {_named(play)}",)

    def tag_clips(self, tags: Sequence[Tag]) -> list[str]:
        """Their numbers are the video's."""
        said: list[str] = []
        for tag in tags:
            time = self.made.match.footage.time_of(numbered(self.reel.draft, tag.clip)) or 0
            play = min(
                self.made.match.plays, key=lambda p: (not p.holds(time), abs(p.moment - time))
            )
            self.tag(play, tag.name, on=not tag.denied)
            said += self.remarks
        return said

    def add(self, time: float, kind: str | None) -> None:
        footage = self.made.match.footage
        spot, words = footage.spot(time), f"Added the moment at {footage.position(time)}"
        self._take(words, self._by_hand.picking(spot, keep=True), Mark(spot, kind, "add"))

    def remove(self, play: Play) -> None:
        """Takes an added moment out of the match."""
        draft = self._by_hand.picking(self._spot(play), keep=False)
        words = f"Removed the moment{_minute(play)}"
        self._take(words, replace(draft, retracted=tuple(self._additions(play))))

    def fit(self) -> None:
        """Chooses the clips again for the length that was asked, around those that were kept."""
        length = timecode.length(self.made.draft.request.seconds)
        self._take(f"Fitted to {length}", replace(self.made.draft, fixed=False))

    def switch(self, field: str, label: str, *, on: bool) -> None:
        """Turns a part of the finish on or off. Slow motion is on for the goals, as by default."""
        words = f"{label}: {'on' if on else 'off'}"
        self._ask(words, **{field: None if field == "slow_motion" and on else on})

    def set_music(self, content: bytes | None) -> None:
        music = None if content is None else store_sent_music(self._library, content)
        self._ask("Added music" if music else "Took the music out", music=music)

    def hear(self, text: str) -> Plan | None:
        """Takes a typed change. One that is about other matches too gives a plan to order."""
        reel, message = self.reel, self._reels.parse(text, self.reel.sport, (), self.reel.team_id)
        if message.corrections.undo and self.steps:
            self.undo()
            return None
        if not (message.fields or message.corrections):
            raise RequestError('Say what to change, such as "longer", "vertical" or "drop 3".')
        if message.corrections.undo or (message.stated.season and not self.editor.is_season):
            return self._reels.plan(self._member, text, reel.sport, None, answering=reel)
        draft, words = draft_for(message, self._as_asked, reply=True), f'"{one_line(text)[:40]}"'
        self._take(words, draft, corrections=message.corrections)
        self.remarks += message.remarks
        return None

    def undo(self) -> None:
        self.remarks = (f"Undone: {self._now.words or 'the last change'}",)
        self._keep(self.steps[:-1])
        self.made = self._cut(self._now)

    def plan(self) -> Plan:
        """The reel with all of the changes."""
        reel, now = self.reel, self._now
        draft = replace(self.made.draft, retracted=now.retracted)
        words = [step.words for step in self.steps if step.words]
        change = ", ".join([*words[:2], *[f"{len(words) - 2} more"] * (len(words) > 2)])
        order = Order(draft, marks=now.marks, revises=reel.id, sport=reel.order.sport)
        return Plan(reel.match_ids, replace(order, change=change))

    @property
    def _now(self) -> Step:
        """Before any change, the list is the video's."""
        return self.steps[-1] if self.steps else Step(replace(self.reel.draft, fixed=True))

    @property
    def _by_hand(self) -> Draft:
        return replace(self.made.draft, fixed=True)

    @property
    def _as_asked(self) -> Draft:
        return (
            self.made.draft if self.steps else replace(self.made.draft, fixed=self.reel.draft.fixed)
        )

    def _additions(self, play: Play) -> list[Mark]:
        match, now = self.made.match, self._now
        marks = [m for m in self.editor.corrections(match).marks() if m not in now.retracted]
        person = None if self._member.owner else self.editor.person
        return additions_at(self._spot(play), [*marks, *now.marks], match, person)

    def _doubt(self, play: Play, question: str) -> Doubt:
        part, second = self.made.match.footage.locate(play.moment)
        start, end = (time - play.moment + second for time in (play.core[0], play.end))
        excerpt = part.fingerprint, max(0, int(start)), ceil(end)
        return Doubt(play.moment, question, excerpt, part.size_wh)

    def _ask(self, words: str, **fields: Any) -> None:
        draft = self._as_asked
        self._take(words, draft.asking(replace(draft.request, **fields)))

    def _spot(self, play: Play) -> Spot:
        return self.made.match.footage.spot(play.moment)

    def _cut(self, step: Step, corrections: Corrections = UNCORRECTED) -> Edit:
        draft = replace(step.draft, retracted=(*step.retracted, *step.draft.retracted))
        return self.editor.edit(Order(draft, corrections, marks=step.marks))

    def _take(
        self, words: str, draft: Draft, *marks: Mark, corrections: Corrections = UNCORRECTED
    ) -> None:
        """A change that leaves no reel is refused, and not kept."""
        retracted = tuple(mark for mark in self._now.retracted if mark not in marks)
        self.made = made = self._cut(
            Step(draft, (*self._now.marks, *marks), retracted), corrections
        )
        retracted = tuple(mark for mark in made.retracted if mark not in made.marks)
        self._keep([*self.steps, Step(made.draft, tuple(made.marks), retracted, words)])
        self.remarks = (words, *filter(None, [made.gone]))

    def _keep(self, steps: list[Step]) -> None:
        self.steps = steps[-MOST_STEPS:]
        row = RevisionRow(reel_id=self.reel.id, member_id=self._member.id)
        row.steps = STEPS.dump_python(self.steps, mode="json")
        with self._library.session() as session:
            session.merge(row)


def _minute(play: Play) -> str:
    return f" at {play.minute}" if play.minute else ""


def _named(play: Play) -> str:
    return f"the {play.kind.label}{_minute(play)}"
