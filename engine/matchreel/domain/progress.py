"""How long work tells an interface where it is."""

from collections.abc import Callable

Progress = Callable[[str, float], None]
"""Called with what is being done and the share of it that is finished, from 0 to 1."""


def no_progress(activity: str, share: float) -> None:
    """Progress that nobody looks at."""
