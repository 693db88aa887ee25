"""From a match's files to its footage: the stage that takes minutes, once."""

from collections.abc import Callable

from engine.detection.choice import choose_detector
from engine.domain import clock
from engine.domain.footage import Footage
from engine.domain.progress import Progress
from engine.domain.signals import STEPS_A_SECOND, Signals
from engine.domain.source import Source
from engine.settings import Settings
from engine.signals.measure import Measurer, stored_signals

Tell = Callable[[str], None]
"""Takes a line for the user as soon as it is known."""

UNREADABLE_SECONDS = 3
"""Less than this is the ragged end of a healthy file."""


def watch(parts: tuple[Source, ...], settings: Settings, progress: Progress, tell: Tell) -> Footage:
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


def recall(parts: tuple[Source, ...], settings: Settings, progress: Progress) -> Footage:
    """From what is stored, whichever detector measured it. Only what is missing is watched."""
    signals = [
        stored_signals(part, settings.home)
        or watch((part,), settings, progress, lambda _: None).signals
        for part in parts
    ]
    return Footage(parts, Signals.joined(signals))
