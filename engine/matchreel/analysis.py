"""From a match's files to its plays: the stage that takes minutes, once."""

from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from matchreel.detection.choice import choose_detector
from matchreel.detection.detector import Detector
from matchreel.domain import timecode
from matchreel.domain.errors import NoPlayError
from matchreel.domain.footage import Footage
from matchreel.domain.heading import one_line
from matchreel.domain.match import Match, Sport
from matchreel.domain.progress import Progress
from matchreel.domain.request import Request
from matchreel.domain.signals import STEPS_A_SECOND, Signals
from matchreel.domain.source import Source
from matchreel.settings import Settings
from matchreel.signals.store import Store, finished_detector
from matchreel.sports import club_files, play_cache
from matchreel.sports.play_cache import CachedMatch

Tell = Callable[[str], None]
"""Takes a line for the user as soon as it is known."""
UNREADABLE_SECONDS = 3
"""Less than this is the ragged end of a healthy file."""


def watch(
    parts: tuple[Source, ...],
    sport: Sport,
    request: Request,
    settings: Settings,
    progress: Progress,
    tell: Tell,
) -> Match:
    detector = choose_detector(settings)
    footage = Footage(parts, lambda: _measured(parts, detector, settings.home, progress))
    cached = _read(footage, [detector.key] * len(parts), sport, request, settings)
    for line in (detector.announcement, *cached.file_warnings):
        tell(line)
    return cached.match


def recall(
    parts: tuple[Source, ...],
    sport: Sport,
    request: Request,
    settings: Settings,
    progress: Progress,
) -> Match:
    """From what is stored, whichever detector measured it. Only what is missing is watched."""
    home = settings.home
    detectors = [finished_detector(home, part) or choose_detector(settings).key for part in parts]

    def signals_of(part: Source, detector: str) -> Signals:
        stored = Store(home, detector).whole(part)
        return stored or _measured([part], choose_detector(settings), home, progress)

    footage = Footage(parts, lambda: Signals.joined(list(map(signals_of, parts, detectors))))
    return _read(footage, detectors, sport, request, settings).match


def _measured(
    parts: Sequence[Source], detector: Detector, home: Path, progress: Progress
) -> Signals:
    from matchreel.signals.measure import Measurer  # OpenCV and SciPy are slow to import

    return Measurer(detector, home).signals(parts, progress)


def _read(
    footage: Footage, detectors: list[str], sport: Sport, request: Request, settings: Settings
) -> CachedMatch:
    path = play_cache.path_for(footage, detectors, sport, request, settings)
    cached = play_cache.load(path, footage)
    if cached is None:
        try:
            match = sport.read_match(footage, request, *club_files(sport, settings))
        except NoPlayError as refusal:
            advice = f"and that the sport is {sport.label}"
            raise NoPlayError(f"{str(refusal).rstrip('.')}, {advice}.") from None
        cached = CachedMatch(match, tuple(_cut_off(footage)))
        play_cache.save(path, cached)
    return cached


def _cut_off(footage: Footage) -> Iterator[str]:
    for part, (start, end) in zip(footage.parts, footage.spans, strict=True):
        steps = footage.signals.camera.readable[start * STEPS_A_SECOND : int(end * STEPS_A_SECOND)]
        unreadable = (~steps).sum() / STEPS_A_SECOND
        if part.missing_seconds or unreadable > UNREADABLE_SECONDS:
            readable = timecode.position(part.seconds - unreadable)
            promised = timecode.position(part.seconds + part.missing_seconds)
            name = one_line(part.path.name)
            yield f"{name} is cut off: only {readable} of its {promised} can be read."
