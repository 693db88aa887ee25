"""matchreel's engine: everything but the interfaces.

    downloads -> video -> detection -> signals -> sports -> selection, editing -> rendering
                                              requests, notes ---^

`domain` holds the values that pass between these. `library` stores, `jobs` schedules, and `club`
is what a member can do. `summarize` runs the whole pipeline on files.
"""

from typing import TYPE_CHECKING, Any

from matchreel.domain.errors import MatchreelError

if TYPE_CHECKING:
    from matchreel.summary import find_plays, summarize

__all__ = ["MatchreelError", "find_plays", "summarize"]


def __getattr__(name: str) -> Any:
    """Loads the pipeline on first use, so that `matchreel --help` need not wait for it."""
    if name not in __all__:
        raise AttributeError(name)
    from matchreel import summary

    return getattr(summary, name)
