"""What the command shows. Results go to standard output, and all else to standard error."""

import io
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import TYPE_CHECKING

from rich import progress
from rich.console import Console
from rich.table import Column, Table

from matchreel.domain import timecode
from matchreel.domain.progress import Progress

if TYPE_CHECKING:
    from matchreel.domain.cut_list import CutList
    from matchreel.domain.match import Match

# File names and requests are text, never Rich's markup.
out = Console(markup=False, emoji=False, highlight=False)
err = Console(markup=False, emoji=False, highlight=False, stderr=True)
LOGGED_SECONDS = 20
"""How often progress gets a line of its own where there is no terminal to draw a bar on."""


def say(line: str, console: Console = out) -> None:
    """One line, whatever a file name in it holds."""
    console.print("".join(c if c.isprintable() else "?" for c in line), soft_wrap=True)


def show_qr_code(link: str) -> None:
    """In its own colours, since a camera cannot read one that a light terminal has inverted."""
    import segno

    drawn = io.StringIO()
    segno.make(link, error="l").terminal(drawn, compact=True, border=2)
    out.print(drawn.getvalue().rstrip("\n"), style="bright_white on black", soft_wrap=True)


@contextmanager
def showing_progress() -> Iterator[Progress]:
    bars = progress.Progress(
        progress.TextColumn("{task.description}"),
        progress.BarColumn(),
        progress.TaskProgressColumn(),
        progress.TimeRemainingColumn(compact=True),
        progress.TextColumn("left"),
        console=err,
        transient=True,
        disable=not err.is_terminal,
        redirect_stdout=out.is_terminal,
    )
    logged = bars.get_time()

    def show(activity: str, share: float) -> None:
        nonlocal logged
        if not any(task.description == activity for task in bars.tasks):
            bars.add_task(activity, total=1)
        task = bars.tasks[-1]
        bars.update(task.id, completed=share, visible=share < 1)
        if bars.disable and task.time_remaining and bars.get_time() - logged > LOGGED_SECONDS:
            logged = bars.get_time()
            say(f"{activity}: {share:.0%}, about {timecode.length(task.time_remaining)} left", err)

    with bars if err.is_terminal else nullcontext():
        yield show


def show_cut_list(cut_list: "CutList") -> None:
    table = _table(Column("#", justify="right"), "Minute", "In the video", "Length", "What", "Why")
    several = len({clip.source for clip in cut_list.clips}) > 1 or cut_list.clips[0].source.number
    for number, clip in enumerate(cut_list.clips, 1):
        where = timecode.position(clip.start) + (
            f" in video {clip.source.number + 1}" if several else ""
        )
        length = timecode.length(clip.seconds)
        replayed = any(replay.play == clip.play for replay in cut_list.replays)
        what = clip.play.description + ", with a replay" * replayed
        table.add_row(str(number), clip.play.minute, where, length, what, clip.reason)
    out.print(table)
    for note in cut_list.warnings:
        say(note)


def show_plays(match: "Match") -> None:
    table = _table("Minute", "In the video", "Length", "Kind", "Sure", "What")
    for play in match.plays:
        where, length = match.footage.position(play.start), timecode.length(play.seconds)
        table.add_row(
            play.minute, where, length, play.label, f"{play.confidence:.0%}", play.description
        )
    out.print(table)
    for note in match.warnings:
        say(note)


def _table(*columns: Column | str) -> Table:
    return Table(*columns, box=None, pad_edge=False, header_style="bold")
