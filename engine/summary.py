"""The main job, from files or links to a reel."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date
from os import PathLike
from pathlib import Path

from engine.asking.echo import echo
from engine.asking.reader import read_message
from engine.choosing.follow_up import edit, with_colours_of
from engine.choosing.marks import marked
from engine.choosing.noting import noted
from engine.domain.cut_list import CutList, Draft
from engine.domain.errors import RequestError
from engine.domain.match import Match, Sport
from engine.domain.note import Note
from engine.domain.progress import Progress, unwatched
from engine.domain.request import Request
from engine.files import check_target
from engine.library.chosen_sports import ChosenSports
from engine.library.clip_store import ClipStore
from engine.library.database import Library
from engine.library.notebook import Notebook
from engine.links.finding import is_link
from engine.settings import Settings, read_settings
from engine.sports import all_sports, sport_in, sport_named
from engine.video.parts import open_parts
from engine.watching import Tell, watch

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
    progress: Progress = unwatched,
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
    message = read_message(ask, game, [name for note in written for name in note.people])
    if message.stated.season:
        raise RequestError("Here I cut only one match, so ask the page or the bot for a season.")
    notebook = Notebook(library, game.name, [part.fingerprint for part in parts])
    last = notebook.last_draft(person)
    draft = last if last and message.follows else Draft(Request())
    draft = replace(draft, notes=written or draft.notes)
    request = with_colours_of(last, message.following(draft.request))
    tell(f"Understood: {echo(request, message.corrections, game)}.")

    found = notebook.taught(watch(parts, game, request, library.settings, progress, tell), game)
    ChosenSports(library).choose(parts[0].fingerprint, game)
    made = edit(found, notebook.marks(), replace(draft, request=request), message.corrections, game)
    if reel is not None:
        from engine.rendering.reel import render_reel  # MoviePy is slow to import

        render_reel(made.cut_list, made.match, Path(reel), progress, store=ClipStore(library))
    with library.session() as session:
        notebook.record(session, person, made.draft, made.marks, made.match)
    return made.cut_list


def find_plays(
    sources: Sources,
    *,
    sport: str | None = None,
    notes: str = "",
    settings: Settings | None = None,
    progress: Progress = unwatched,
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
    match = noted(notebook.taught(match, game), written, Request(), game)
    return marked(match, notebook.marks(), game)


def _check_in_some_sport(ask: str, named: Sport | None) -> None:
    """A typo need not wait for a download, though the video's own sport is not known till then."""
    doubts = []
    for sport in [named] if named else all_sports():
        try:
            read_message(ask, sport)
        except RequestError as doubt:
            doubts.append(doubt)
        else:
            return
    raise doubts[0]


def _read(notes: str, sport: Sport, filmed: date | None, tell: Tell) -> tuple[Note, ...]:
    if not notes:
        return ()
    from engine.notes.reader import read_notes  # the stemmers are slow to import
    from engine.notes.report import report

    sheet = read_notes(notes, sport, filmed=filmed).usable()
    for line in report(sheet, sport, most=LISTED_NOTES):
        tell(line)
    return sheet.notes


def _files(sources: Sources, settings: Settings, progress: Progress) -> list[Path]:
    if not any(map(is_link, sources)):
        return list(map(Path, sources))
    from engine.links.kept import kept_download  # yt-dlp is slow to import

    return [kept_download(str(s), settings, progress) if is_link(s) else Path(s) for s in sources]
