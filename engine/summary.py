"""The main job, from files to a reel."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from os import PathLike
from pathlib import Path

from engine.asking.echo import echo
from engine.asking.reader import read_message
from engine.choosing.editor import cut
from engine.choosing.follow_up import corrected
from engine.choosing.marks import marked
from engine.detection.choice import choose_detector
from engine.domain import clock
from engine.domain.cut_list import CutList, Draft
from engine.domain.footage import Footage
from engine.domain.match import Match
from engine.domain.progress import Progress, unwatched
from engine.domain.request import Request
from engine.domain.signals import STEPS_A_SECOND
from engine.domain.source import Source
from engine.files import check_target
from engine.library.notebook import Notebook
from engine.settings import Settings, read_settings
from engine.signals.measure import Measurer
from engine.sports import sport_named
from engine.video.parts import open_parts

Paths = Sequence[str | PathLike[str]]
Tell = Callable[[str], None]
"""Takes a line for the user as soon as it is known."""

UNREADABLE_SECONDS = 3
"""Less than this is the ragged end of a healthy file."""


def summarize(
    sources: Paths,
    ask: str = "",
    reel: str | PathLike[str] | None = None,
    *,
    sport: str = "soccer",
    person: str = "",
    settings: Settings | None = None,
    progress: Progress = unwatched,
    tell: Tell = lambda _line: None,
) -> CutList:
    """Cuts the match in `sources` as `ask` says, and renders it to `reel` if that is given.

    Corrections such as "drop 3" answer the last reel that this `person` asked of the match.
    Raises `MatchreelError` with a sentence for the user.
    """
    settings, game = settings or read_settings(), sport_named(sport)
    message = read_message(ask, game)
    parts = open_parts([Path(source) for source in sources])
    if reel is not None:
        check_target(
            Path(reel), [Path(source) for source in sources], suffixes=(".mp4", ".m4v", ".mov")
        )
    notebook = Notebook(settings.home, game.name, parts)
    last = notebook.last_draft(person)
    draft = last if last and message.follows else Draft(Request())
    request = message.following(draft.request)
    if last and not (request.our_colour or request.their_colour):  # nobody changes sides
        ours, theirs = last.request.our_colour, last.request.their_colour
        request = replace(request, our_colour=ours, their_colour=theirs)
    tell(f"Understood: {echo(request, message.corrections, game)}.")

    footage = _watch(parts, settings, progress, tell)
    found, marks = game.read_match(footage, request), notebook.marks()
    draft = replace(draft, request=request)
    if message.follows and not draft.clips:  # there was no reel, so number the one there would be
        draft = _numbered(draft, cut(marked(found, marks, game), draft, game), footage)
    draft, new_marks = corrected(draft, message.corrections, footage, game)
    match = marked(found, [*marks, *new_marks], game)
    cut_list = cut(match, draft, game)

    if reel is not None:
        from engine.rendering.reel import render_reel  # MoviePy is slow to import

        render_reel(cut_list, match, Path(reel), progress)
    notebook.add_marks(new_marks)
    notebook.save_draft(person, _numbered(draft, cut_list, footage))
    return cut_list


def find_plays(
    sources: Paths,
    *,
    sport: str = "soccer",
    settings: Settings | None = None,
    progress: Progress = unwatched,
    tell: Tell = lambda _line: None,
) -> Match:
    """The match in `sources`, with the corrections that people have made to it."""
    settings, game = settings or read_settings(), sport_named(sport)
    parts = open_parts([Path(source) for source in sources])
    match = game.read_match(_watch(parts, settings, progress, tell), Request())
    return marked(match, Notebook(settings.home, game.name, parts).marks(), game)


def _watch(
    parts: tuple[Source, ...], settings: Settings, progress: Progress, tell: Tell
) -> Footage:
    detector = choose_detector(settings)
    footage = Footage(parts, Measurer(detector, settings.home).signals(parts, progress))
    tell(detector.announcement)
    for part, (start, end) in zip(parts, footage.spans, strict=True):
        steps = footage.signals.camera.readable[start * STEPS_A_SECOND : int(end * STEPS_A_SECOND)]
        unreadable = (~steps).sum() / STEPS_A_SECOND
        if part.missing_seconds or unreadable > UNREADABLE_SECONDS:
            readable = clock.position(part.seconds - unreadable)
            promised = clock.position(part.seconds + part.missing_seconds)
            tell(f"{part.path.name} is cut off: only {readable} of its {promised} can be read.")
    return footage


def _numbered(draft: Draft, cut_list: CutList, footage: Footage) -> Draft:
    return replace(draft, clips=tuple(footage.spot(clip.play.moment) for clip in cut_list.clips))
