"""matchreel's engine: everything but the interfaces.

    video -> detection -> signals -> sports -> choosing -> rendering
                                     asking ---^

`domain` holds the values that pass between these, and `summarize` runs them all.
"""

from typing import TYPE_CHECKING, Any

from engine.domain.errors import MatchreelError

if TYPE_CHECKING:
    from engine.summary import find_plays, summarize

__all__ = ["MatchreelError", "find_plays", "summarize"]


def __getattr__(name: str) -> Any:
    """Loads the pipeline on first use, so that `matchreel --help` need not wait for it."""
    if name not in __all__:
        raise AttributeError(name)
    from engine import summary

    return getattr(summary, name)
