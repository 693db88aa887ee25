"""How well 40 s reels by shirt number show that player on the ball, in rendered halves, and which
numbers are claimed in the real clips.

python -m benchmarks.shirts
"""

import re

import numpy as np

from benchmarks.replay import NUMBERED, footage_of, script
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import NoPlayError, RequestError
from matchreel.domain.progress import no_progress
from matchreel.domain.request import Request
from matchreel.editing.wearers import with_wearer
from matchreel.requests.reader import parse_request
from matchreel.selection.cut_list import cut
from matchreel.signals.shirt_numbers import NONE
from matchreel.signals.shirts import shirts_of
from matchreel.signals.wearers import Paths, number_of
from matchreel.sports.soccer import SPORT
from simulation.shared import CACHE, SHARED, print_table, settings_for

WORN = {
    "am_fixedwide_tsukuba_left": {42},
    "am_night_goal07": {66},
    "pro_2002_goalkick": {21},
    "pro_boxed_psg_angers_a": {25},
    "pro_river_boca_counter": {15, 22, 24},
    "pro_rma_sevilla_attack": {3, 10, 22},
}
"""Model-labelled from the frames, for each player whose number was claimed. Any other claim needs
looking at."""
CLIPS = sorted(SHARED.glob("footage/**/soccer/*"))


def claimed(path, settings):
    try:
        match = SPORT.read_match(footage_of([path], settings), Request())
    except NoPlayError:
        return set()
    shirts, paths = shirts_of(match, settings.home, no_progress), Paths.of(match)
    return {number_of(row, paths, shirts) for row in range(len(shirts))} - {NONE}


def row(view, skimmed=False):
    """Every player with a shirt gets a reel. Chance is a clip of the same length anywhere."""
    match, score = (
        SPORT.read_match(view.footage("yolo", skimmed=skimmed), Request()),
        script("score"),
    )
    tracks, events = score.read_tracks(view.stem), view.events()
    home = CACHE / ("skimmed" if skimmed else "home")
    hits, beside, chances, reels = [], [], [], 0
    for side, number in re.findall(r"(home|away)_(\d+)_x", " ".join(tracks.columns)):
        colour = view.kits[side == "away"]
        found = with_wearer(match, (colour, int(number)), (), SPORT, home, no_progress)
        try:
            request = parse_request(f"40s of {colour} number {number}", SPORT).stated
            clips = cut(found, Draft(request), SPORT).clips
        except RequestError:
            continue
        touches, reels = score.touches(tracks, events, f"{side}_{number}"), reels + 1
        anywhere = np.arange(match.footage.seconds)[:, None]
        player = tracks[[f"{side}_{number}_x", f"{side}_{number}_y"]].to_numpy()
        metres = np.linalg.norm(player - tracks[["ball_x", "ball_y"]].to_numpy(), axis=1)
        for clip in clips:
            beside.append((metres[tracks.time_s.between(clip.start, clip.end)] < 2).any())
            hits.append(((touches >= clip.start) & (touches <= clip.end)).any())
            chances.append(
                ((touches >= anywhere) & (touches <= anywhere + clip.seconds)).any(1).mean()
            )
    shares = (f"{np.mean(share):.0%}" for share in (hits, chances, beside))
    return view.name + ", skimmed" * skimmed, reels, len(hits), *shares


if __name__ == "__main__":
    header = "View", "Reels", "Clips", "Passes or shoots", "By chance", "Within 2 m of the ball"
    print_table(header, [*map(row, NUMBERED), row(NUMBERED[1], skimmed=True)])
    claims = {path.stem: claimed(path, settings_for("yolo")) for path in CLIPS}
    right = sum(len(numbers & WORN.get(name, set())) for name, numbers in claims.items())
    print_table(
        ("Real clips", "Claims", "Right"), [(len(CLIPS), sum(map(len, claims.values())), right)]
    )
