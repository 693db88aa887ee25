"""From a match's files to its plays: the stage that takes minutes, once."""

from collections.abc import Iterator
from dataclasses import replace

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
from matchreel.signals.piece import is_skimmed
from matchreel.signals.store import SignalStore, finished_detector
from matchreel.sports import club_files, play_cache
from matchreel.sports.play_cache import CachedMatch
from matchreel.sports.recognition import likelier_sport, offer_to_switch

UNREADABLE_SECONDS = 3
"""Less than this is the ragged end of a healthy file."""


def analyse(
    parts: tuple[Source, ...],
    sport: Sport,
    hints: Request,
    settings: Settings,
    progress: Progress,
    detector: Detector | None = None,
    match_seconds: float = 0.0,
) -> tuple[Match, tuple[str, ...]]:
    """The match, and warnings about its files. Only what is not stored yet is measured.

    Without a `detector`, any one's stored signals will do. `match_seconds` is how much video the
    match has, if these parts are only some of it.
    """
    home, seconds = settings.home, max(match_seconds, sum(part.seconds for part in parts))
    skimmed = {part for part in parts if is_skimmed(part, sport, seconds)}
    keys = [
        (detector and detector.key)
        or finished_detector(home, part, part in skimmed)
        or choose_detector(settings).key
        for part in parts
    ]

    def measured(some: list[Source]) -> Signals:
        from matchreel.signals.measure import Measurer  # OpenCV and SciPy are slow to import

        measurer = Measurer(detector or choose_detector(settings), home)
        return measurer.signals(some, progress, skimmed)

    def signals() -> Signals:
        stored = {
            part: SignalStore(home, key).whole(part, part in skimmed)
            for part, key in zip(parts, keys, strict=True)
        }
        if missing := [part for part in parts if not stored[part]]:
            measured(missing)  # together, so that short clips share the cores
        return Signals.joined([stored[part] or measured([part]) for part in parts])

    footage = Footage(parts, signals)
    ways = [key + " skimmed" * (part in skimmed) for part, key in zip(parts, keys, strict=True)]
    path = play_cache.path_for(footage, ways, sport, hints, settings)
    cached = play_cache.load(path, footage)
    if cached is None:
        likelier = likelier_sport(footage, sport)
        try:
            match = sport.read_match(footage, hints, *club_files(sport, settings))
        except NoPlayError as refusal:
            advice = f"{str(refusal).rstrip('.')}, and that the sport is {sport.label}."
            raise NoPlayError(offer_to_switch(sport, likelier) if likelier else advice) from None
        if likelier:
            warnings = offer_to_switch(sport, likelier), *match.warnings
            match = replace(match, warnings=warnings, likelier_sport=likelier.name)
        from matchreel.signals.filming import filming_of_parts  # SciPy is slow to import

        # Without its signals, which a season's matches could not all hold.
        match = replace(match, filming=filming_of_parts(match), footage=Footage(parts, signals))
        cached = CachedMatch(match, tuple(_cut_off(footage)))
        play_cache.save(path, cached)
    return cached.match, (
        *(line for part in parts for line in part.warnings),
        *cached.file_warnings,
    )


def _cut_off(footage: Footage) -> Iterator[str]:
    for part, (start, end) in zip(footage.parts, footage.spans, strict=True):
        steps = footage.signals.camera.readable[start * STEPS_A_SECOND : int(end * STEPS_A_SECOND)]
        unreadable = (~steps).sum() / STEPS_A_SECOND
        if part.missing_seconds or unreadable > UNREADABLE_SECONDS:
            readable = timecode.position(part.seconds - unreadable)
            promised = timecode.position(part.seconds + part.missing_seconds)
            name = one_line(part.path.name)
            yield f"{name} is cut off: only {readable} of its {promised} can be read."
