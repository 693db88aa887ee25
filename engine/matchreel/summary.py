"""The Python calls: from files or links to a reel, or to a match's plays."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import count
from os import PathLike
from pathlib import Path

from matchreel.detection.choice import choose_detector
from matchreel.domain.cut_list import CutList
from matchreel.domain.errors import RequestError
from matchreel.domain.match import Match, Sport
from matchreel.domain.note import Note
from matchreel.domain.progress import Progress, no_progress
from matchreel.domain.request import Request
from matchreel.domain.source import Source
from matchreel.downloads.links import is_link
from matchreel.editing.corrections import with_known_colours
from matchreel.editing.marks import apply_marks
from matchreel.files import check_target
from matchreel.library.corrections import CorrectionStore, choose_sport, chosen_sport
from matchreel.library.database import Library
from matchreel.library.editor import Editor
from matchreel.library.gathering import gather_parts
from matchreel.library.matches import Recording, load_recordings, people_in, season_ids, team_with
from matchreel.library.music import store_music
from matchreel.library.reels import Order
from matchreel.requests.echo import echo
from matchreel.requests.intent import check_asks_for_reel, draft_for
from matchreel.requests.reader import parse_request
from matchreel.settings import Settings, read_settings
from matchreel.sports import all_sports, sport_in, sport_named

Sources = Sequence[str | PathLike[str]]
"""The parts of one match: files, or links as text."""
Tell = Callable[[str], None]
"""Takes a line for the user as soon as it is known."""
LISTED_NOTES = 40


def summarize(
    sources: Sources,
    ask: str = "",
    reel: str | PathLike[str] | None = None,
    *,
    sport: str | None = None,
    notes: str = "",
    music: str | PathLike[str] | None = None,
    person: str = "",
    settings: Settings | None = None,
    progress: Progress = no_progress,
    tell: Tell = lambda _line: None,
) -> CutList:
    """Cuts the match in `sources` as `ask` says, and renders it to `reel` if that is given.

    `notes` is the text of the match notes. Without a `sport`, it is the one that `ask` names,
    or that this video was last cut as, or soccer.
    A change such as "drop 3" or "vertical" answers this `person`'s last reel of the match.
    Raises `MatchreelError` with a sentence for the user.
    """
    named = sport_named(sport) if sport else sport_in(ask)
    if any(map(is_link, sources)) and not notes:
        _check_in_some_sport(ask, named)
    if reel is not None:
        check_target(Path(reel), list(map(Path, sources)), suffixes=(".mp4", ".m4v", ".mov"))
    library = Library(settings or read_settings())
    parts, game, written = _open(library, sources, named, notes, progress, tell)
    message = parse_request(ask, game, [*_people(written), *people_in(library, game.name)])
    check_asks_for_reel(message, game)
    last = CorrectionStore(library, game, parts).last_draft(person)
    draft = draft_for(message, last)
    request, written = with_known_colours(last, draft.request), written or draft.notes
    request = replace(request, music=store_music(library, Path(music))) if music else request
    tell(f"Understood: {echo(request, message.corrections, game, fixed=draft.fixed)}.")

    detector = choose_detector(library.settings)
    tell(detector.announcement)
    given = Recording(parts, written, parts[0].path.stem)
    editor = Editor(library, person, game, [given], progress=progress, detector=detector)
    editor = _with_the_season(editor) if request.season else editor
    draft = replace(draft, request=request, notes=())
    made = editor.edit(Order(draft, message.corrections, remarks=message.remarks))
    choose_sport(library, parts[0].fingerprint, game)
    if reel is not None:
        editor.render(made, Path(reel))
    with library.session() as session:
        made = replace(made, draft=replace(made.draft, notes=written))
        CorrectionStore(library, game, parts).record(session, person, made)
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
    named, library = sport_named(sport) if sport else None, Library(settings or read_settings())
    parts, game, written = _open(library, sources, named, notes, progress, tell)
    detector = choose_detector(library.settings)
    tell(detector.announcement)
    editor = Editor(library, "", game, [Recording(parts, written)], (), progress, detector)
    match, _ = editor.match(Request())
    choose_sport(library, parts[0].fingerprint, game)
    return apply_marks(match, editor.corrections(match).marks(), game)


def _open(
    library: Library,
    sources: Sources,
    named: Sport | None,
    text: str,
    progress: Progress,
    tell: Tell,
) -> tuple[tuple[Source, ...], Sport, tuple[Note, ...]]:
    """The match's parts, its sport and its notes."""
    parts = gather_parts(library, sources, named or all_sports()[0], progress)
    sport = named or chosen_sport(library, parts[0].fingerprint)
    if not text:
        return parts, sport, ()
    from matchreel.notes.reader import read_notes  # the stemmers are slow to import
    from matchreel.notes.report import report

    sheet = read_notes(text, sport, filmed=parts[0].recorded_on).usable()
    for line in report(sheet, sport, most=LISTED_NOTES):
        tell(line)
    return parts, sport, sheet.notes


def _people(notes: Sequence[Note]) -> list[str]:
    return [name for note in notes for name in note.people]


def _with_the_season(editor: Editor) -> Editor:
    """The team's matches of this season, and the given one unless it is among them. The club's
    videos are numbered on from the given ones."""
    library, sport, (given,) = editor.library, editor.sport.name, editor.recordings
    match_ids = season_ids(library, sport, team_with(library, given.parts))
    recordings, warnings = load_recordings(library, match_ids, sport, season=True)
    parts = {part.fingerprint: part for part in given.parts}
    numbers = count(max(part.number for part in given.parts) + 1)
    for index, recording in enumerate(recordings):
        own = [
            parts.get(p.fingerprint) or replace(p, number=next(numbers)) for p in recording.parts
        ]
        recordings[index] = replace(recording, parts=tuple(own))
    if given.notes or not any(set(given.parts) <= set(other.parts) for other in recordings):
        recordings = [*(r for r in recordings if set(r.parts) != set(given.parts)), given]
    return replace(editor, recordings=recordings, warnings=warnings, detector=None)


def _check_in_some_sport(ask: str, named: Sport | None) -> None:
    """A typo need not wait for a download, though the video's own sport is not known till then."""
    doubts = []
    for sport in [named] if named else all_sports():
        try:
            check_asks_for_reel(parse_request(ask, sport), sport)
        except RequestError as doubt:
            doubts.append(doubt)
        else:
            return
    raise doubts[0]
