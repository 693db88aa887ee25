"""The main job, from files or links to a reel."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from os import PathLike
from pathlib import Path

from matchreel.analysis import Tell, watch
from matchreel.domain.cut_list import CutList, Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.match import Match, Sport
from matchreel.domain.note import Note
from matchreel.domain.progress import Progress, no_progress
from matchreel.domain.request import Request
from matchreel.downloads.links import is_link
from matchreel.editing.corrections import edit, with_known_colours
from matchreel.editing.marks import apply_marks
from matchreel.editing.notes import apply_notes
from matchreel.files import check_target
from matchreel.library.chosen_sports import ChosenSports
from matchreel.library.database import Library
from matchreel.library.notebook import Notebook
from matchreel.rendering.clip_cache import ClipCache
from matchreel.requests.echo import echo
from matchreel.requests.reader import parse_request
from matchreel.settings import Settings, read_settings
from matchreel.sports import all_sports, sport_in, sport_named
from matchreel.video.parts import open_parts

Sources = Sequence[str | PathLike[str]]
"""The parts of one match: files, or links as text."""
LISTED_NOTES = 40


def summarize(
    sources: Sources,
    ask: str = "",
    reel: str | PathLike[str] | None = None,
    *,
    sport: str | None = None,
    notes: str = "",
    person: str = "",
    settings: Settings | None = None,
    progress: Progress = no_progress,
    tell: Tell = lambda _line: None,
) -> CutList:
    """Cuts the match in `sources` as `ask` says, and renders it to `reel` if that is given.

    `notes` is the text of the match notes. Without a `sport`, it is the one that `ask` names,
    or that this video was last cut as, or soccer.
    Corrections such as "drop 3" answer the last reel that this `person` asked of the match.
    Raises `MatchreelError` with a sentence for the user.
    """
    named = sport_named(sport) if sport else sport_in(ask)
    if any(map(is_link, sources)) and not notes:
        _check_in_some_sport(ask, named)
    if reel is not None:
        check_target(Path(reel), list(map(Path, sources)), suffixes=(".mp4", ".m4v", ".mov"))
    library = Library(settings or read_settings())
    parts = open_parts(_files(sources, library.settings, progress))
    game = named or ChosenSports(library).of(parts[0].fingerprint)
    written = _read(notes, game, parts[0].recorded_on, tell)
    message = parse_request(ask, game, [name for note in written for name in note.people])
    if message.stated.season:
        raise RequestError("Here I cut only one match, so ask the page or the bot for a season.")
    notebook = Notebook(library, game.name, [part.fingerprint for part in parts])
    last = notebook.last_draft(person)
    draft = last if last and message.follows else Draft(Request())
    draft = replace(draft, notes=written or draft.notes)
    request = with_known_colours(last, message.following(draft.request))
    tell(f"Understood: {echo(request, message.corrections, game)}.")

    found = notebook.taught(watch(parts, game, request, library.settings, progress, tell), game)
    ChosenSports(library).choose(parts[0].fingerprint, game)
    made = edit(found, notebook.marks(), replace(draft, request=request), message.corrections, game)
    if reel is not None:
        from matchreel.rendering.reel import render_reel  # MoviePy is slow to import

        render_reel(made.cut_list, made.match, Path(reel), progress, cache=ClipCache(library.home))
    with library.session() as session:
        notebook.record(session, person, made.draft, made.marks, made.match)
    return made.cut_list


def find_plays(
    sources: Sources,
    *,
    sport: str | None = None,
    notes: str = "",
    settings: Settings | None = None,
    progress: Progress = no_progress,
    tell: Tell = lambda _line: None,
) -> Match:
    """The match in `sources`, with the corrections that people have made to it."""
    named, library = sport and sport_named(sport), Library(settings or read_settings())
    parts = open_parts(_files(sources, library.settings, progress))
    game = named or ChosenSports(library).of(parts[0].fingerprint)
    written = _read(notes, game, parts[0].recorded_on, tell)
    match = watch(parts, game, Request(), library.settings, progress, tell)
    notebook = Notebook(library, game.name, [part.fingerprint for part in parts])
    ChosenSports(library).choose(parts[0].fingerprint, game)
    match = apply_notes(notebook.taught(match, game), written, Request(), game)
    return apply_marks(match, notebook.marks(), game)


def _check_in_some_sport(ask: str, named: Sport | None) -> None:
    """A typo need not wait for a download, though the video's own sport is not known till then."""
    doubts = []
    for sport in [named] if named else all_sports():
        try:
            parse_request(ask, sport)
        except RequestError as doubt:
            doubts.append(doubt)
        else:
            return
    raise doubts[0]


def _read(notes: str, sport: Sport, filmed: date | None, tell: Tell) -> tuple[Note, ...]:
    if not notes:
        return ()
    from matchreel.notes.reader import read_notes  # the stemmers are slow to import
    from matchreel.notes.report import report

    sheet = read_notes(notes, sport, filmed=filmed).usable()
    for line in report(sheet, sport, most=LISTED_NOTES):
        tell(line)
    return sheet.notes


def _files(sources: Sources, settings: Settings, progress: Progress) -> list[Path]:
    if not any(map(is_link, sources)):
        return list(map(Path, sources))
    from matchreel.downloads.download import cached_download  # yt-dlp is slow to import

    return [cached_download(str(s), settings, progress) if is_link(s) else Path(s) for s in sources]
