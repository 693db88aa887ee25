"""How well 40 s reels by shirt number show that player on the ball. The footage is rendered.

python -m benchmarks.shirts [dev]
"""

import re
import sys

import numpy as np

from benchmarks.replay import NUMBERED, script
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.progress import no_progress
from matchreel.domain.request import Request
from matchreel.editing.wearers import with_wearer
from matchreel.requests.reader import parse_request
from matchreel.selection.cut_list import cut
from matchreel.sports.soccer import SPORT
from simulation.shared import CACHE, print_table


def row(view):
    """Every player with a shirt gets a reel. Chance is a clip of the same length anywhere."""
    match, score = SPORT.read_match(view.footage("yolo"), Request()), script("score")
    tracks, events = score.read_tracks(view.stem), view.events()
    hits, chances, reels = [], [], 0
    for side, number in re.findall(r"(home|away)_(\d+)_x", " ".join(tracks.columns)):
        colour = view.kits[side == "away"]
        found = with_wearer(match, (colour, int(number)), (), SPORT, CACHE / "home", no_progress)
        try:
            request = parse_request(f"40s of {colour} number {number}", SPORT).stated
            clips = cut(found, Draft(request), SPORT).clips
        except RequestError:
            continue
        touches, reels = score.touches(tracks, events, f"{side}_{number}"), reels + 1
        anywhere = np.arange(match.footage.seconds)[:, None]
        for clip in clips:
            hits.append(((touches >= clip.start) & (touches <= clip.end)).any())
            chances.append(
                ((touches >= anywhere) & (touches <= anywhere + clip.seconds)).any(1).mean()
            )
    return view.name, reels, len(hits), f"{np.mean(hits):.0%}", f"{np.mean(chances):.0%}"


if __name__ == "__main__":
    views = NUMBERED[: 1 if sys.argv[1:] else None]
    print_table(("View", "Reels", "Clips", "Player on the ball", "By chance"), map(row, views))
