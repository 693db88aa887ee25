"""Draws a match's plays and curves on one timeline."""

import math
from pathlib import Path

import numpy as np
from matplotlib import colormaps
from matplotlib.figure import Figure
from matplotlib.patches import Patch
from matplotlib.ticker import FuncFormatter, MaxNLocator

from matchreel.domain import timecode
from matchreel.domain.match import Match
from matchreel.files import written_whole

ROW_SECONDS = 900
QUIET_KINDS = ("#b9c0c9", "#cfe8cf", "#f3e3b5", "#cfe0f5", "#ead2ea", "#eeeeee")
"""For the kinds that are worth little, so that the others stand out."""


def draw_timeline(match: Match, target: Path) -> None:
    """A PNG with a row for each quarter of an hour."""
    seconds = match.footage.seconds
    rows = math.ceil(seconds / ROW_SECONDS)
    width = math.ceil(seconds / rows)
    kinds = sorted({play.kind for play in match.plays}, key=lambda kind: (-kind.worth, kind.name))
    loud, quiet = iter(colormaps["Set1"](np.arange(99) % 8)), iter(QUIET_KINDS * 33)
    colours = {kind: next(loud if kind.worth > 1 else quiet) for kind in kinds}

    figure = Figure(figsize=(13, 1 + 1.5 * rows), layout="constrained")
    for row, axes in enumerate(figure.subplots(rows, squeeze=False)[:, 0]):
        plays = [p for p in match.plays if p.end > row * width and p.start < (row + 1) * width]
        axes.broken_barh(
            [(play.start, play.seconds) for play in plays],
            (1.15, 0.5),
            facecolors=[colours[play.kind] for play in plays],
            edgecolors="white",
        )
        for play in plays:
            if play.kind.scores:
                axes.annotate(play.label, (play.moment, 1.72), ha="center", fontsize=8)
        lines = [
            axes.plot(values, label=name, linewidth=1, color=colour)[0]
            for (name, values), colour in zip(
                match.curves.items(), ("#14532d", "#94a3b8"), strict=False
            )
        ]
        axes.axhline(0, color="#e2e8f0", linewidth=0.8, zorder=0)
        axes.set(xlim=(row * width, (row + 1) * width), ylim=(-1.1, 2), yticks=[])
        axes.xaxis.set_major_locator(MaxNLocator(15, steps=[1, 3, 6, 10], integer=True))
        axes.xaxis.set_major_formatter(FuncFormatter(lambda time, _: timecode.position(time)))
        axes.spines[["left", "right", "top"]].set_visible(False)
    swatches = [Patch(color=colour, label=kind.label) for kind, colour in colours.items()]
    figure.legend(handles=[*swatches, *lines], loc="outside upper center", ncols=6, frameon=False)
    with written_whole(target) as unfinished:
        figure.savefig(unfinished, format="png", dpi=110)
