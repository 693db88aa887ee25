"""Fits American football's prototypes to virtual cameras that follow real and made-up plays.

    python -m training.gridiron

The real plays are NFL Next Gen Stats ball paths, by way of asonty/ngs_highlights. They are
highlights, so made-up ones stand in for the ordinary short plays, sacks and kicks that they lack.
It takes about three minutes on one core.
"""

import csv
import gzip
import json
from collections import defaultdict
from dataclasses import asdict
from functools import partial

import numpy as np
import torch

from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.sports.american_football.downs import (
    SHORTEST_STEPS,
    find_downs,
    snap_cues,
    whistle_cues,
)
from matchreel.sports.american_football.motion import motion_tracks
from matchreel.sports.american_football.prototypes import DEFAULTS, Classifiers, Prototypes
from matchreel.sports.american_football.traits import play_motion
from simulation.gridiron import KINDS, Down, Game, Rig, made_up
from simulation.shared import SHARED

BALL_PATHS = SHARED / "gridiron" / "ball-paths.csv.gz"
GAMES, DOWNS_A_GAME = 2400, 10
EVEN_MIX = {
    "short_pass": (21, 4),
    "long_pass": (24, 4),
    "short_run": (3, 6),
    "long_run": (19, 2),
    "sack": (1, 4),
    "punt": (4, 3),
    "kickoff": (3, 2),
}
"""The real and the made-up downs in a hundred. This sets how readily each name is given."""
GAME_MIX = {
    "short_pass": (10, 22),
    "long_pass": (10, 14),
    "short_run": (2, 21),
    "long_run": (5, 2),
    "sack": (1, 3),
    "punt": (2, 4),
    "kickoff": (2, 3),
}
"""A camera that is turned by hand tells less, so there a guess at a whole game's mix decides."""
BY_HAND_SHARE = 0.6
"""Of the games with lively players, those whose operator sits out the drop-back."""
NEAR_STEPS, FAR_STEPS = 2, 5
"""A step this near a snap or a whistle is an example of one, and one this far off is not."""
QUIET_SHARE = 0.2
"""The share of the steps without a snap that are kept as examples."""
LANES = ("middle_run", "end_run")
ROUNDS_A_GAME, BATCH = 3, 512


def real_downs():
    rows = defaultdict(list)
    with gzip.open(BALL_PATHS, "rt") as file:
        for row in csv.DictReader(file):
            if float(row["time_s"]) >= 0:
                rows[row["play"], row["kind"]].append((float(row["x"]), float(row["y"])))
    return [Down(kind, np.array(ball)) for (_, kind), ball in rows.items()]


def random_games(real, count, seed):
    rng = np.random.default_rng(seed)
    of_kind = {kind: [down for down in real if down.kind == kind] for kind in KINDS}
    for _ in range(count):
        players = rng.choice(["lively"] * 7 + ["restless", "glued"] + [None] * 6)
        by_hand = players == "lively" and rng.random() < BY_HAND_SHARE
        rig = Rig.random(rng).by_hand(rng) if by_hand else Rig.random(rng)
        shares = np.ravel([(GAME_MIX if by_hand else EVEN_MIX)[kind] for kind in KINDS])
        draws = rng.choice(len(shares), DOWNS_A_GAME, p=shares / shares.sum())
        downs = [
            made_up(kind, rng)
            if draw % 2 or not of_kind[kind]
            else rng.choice(of_kind[kind]).varied(rng)
            for draw in draws
            for kind in [KINDS[draw // 2]]
        ]
        wait = (4, 12) if rng.random() < 0.5 else (10, 35)
        seed, cuts = rng.integers(2**32), rng.random() < 0.3
        yield Game(downs, rig, seed, cuts=cuts, wait=wait, players=players)


def train(real, games=GAMES):
    """The kinds are learnt from plays as they are found, with the errors in their ends."""
    rng, fit = np.random.default_rng(0), partial(_fitted, rounds=ROUNDS_A_GAME * games)
    shots = [
        (shot.motion, _truth_in(shot, game))
        for game in random_games(real, games, seed=0)
        for shot in motion_tracks(game.footage)
    ]
    snap = fit(("other", "snap"), *_joined(_snaps(*shot, rng) for shot in shots), 12, 16)
    ends = (_whistles(motion, *down[:2], rng) for motion, downs in shots for down in downs)
    whistle = fit(("other", "whistle"), *_joined(ends), 10, 12)

    traits, kinds, lanes = [], [], []
    for motion, downs in shots:
        for found in find_downs(motion, Classifiers(snap, whistle, None, None)) if downs else []:
            first, _, truth = min(downs, key=lambda down: abs(down[0] - found.snap))
            if abs(first - found.snap) <= 2 * FAR_STEPS:
                traits.append(play_motion(motion[found.steps]).traits)
                kinds.append(KINDS.index(truth.kind))
                lanes.append(LANES.index(truth.lane) if truth.lane else -1)
    traits, kinds, lanes = map(np.array, (traits, kinds, lanes))
    kind = fit(KINDS, traits, kinds, 5, 10, decay=3e-4)
    return Classifiers(snap, whistle, kind, fit(LANES, traits[lanes >= 0], lanes[lanes >= 0], 2, 3))


def _fitted(names, numbers, answers, each, dimensions, rounds, decay=1e-4):
    """Moves `each` prototypes of every answer, and the axes, to make the answers likeliest."""
    torch.manual_seed(0)
    usual, spread = numbers.mean(axis=0), numbers.std(axis=0) + 1e-6
    x, y = torch.tensor((numbers - usual) / spread).float(), torch.tensor(answers).long()
    axes = (0.05 * torch.randn(x.shape[1], dimensions)).requires_grad_()
    centres = (0.5 * torch.randn(len(names), each, dimensions)).requires_grad_()
    weights = torch.zeros(len(names), each, requires_grad=True)
    optimiser = torch.optim.Adam([axes, centres, weights])
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, 0.04, total_steps=rounds)
    for batch in torch.randint(len(x), (rounds, BATCH)):
        # A place's own squared length is the same for every prototype, so it is left out.
        pulls = torch.einsum("nd,apd->nap", x[batch] @ axes, centres)
        scores = (pulls + weights).logsumexp(dim=2)
        size = axes.square().sum() + centres.square().sum()
        optimiser.zero_grad()
        (torch.nn.functional.cross_entropy(scores, y[batch]) + decay * size).backward()
        optimiser.step()
        schedule.step()
    axes, centres, weights = (v.detach().double().numpy() for v in (axes, centres, weights))
    weights = weights + (centres**2).sum(axis=2) / 2
    return Prototypes(names, usual, axes / spread[:, None], centres, weights)


def _truth_in(shot, game):
    """For each down in the shot: the steps of its snap and its whistle, and what it is."""
    return [
        (*(round((t - shot.start) * STEPS_A_SECOND) for t in (truth.snap, truth.whistle)), truth)
        for truth in game.truth
        if shot.start <= truth.snap < shot.end - SHORTEST_STEPS / STEPS_A_SECOND
    ]


def _snaps(motion, downs, rng):
    snaps = np.array([snap for snap, _, _ in downs])
    return _examples(snap_cues(motion), snaps, rng)


def _whistles(motion, snap, whistle, rng):
    snap = max(0, snap + rng.integers(-2, 3))
    cues = whistle_cues(motion, snap)
    return _examples(cues, np.array([min(whistle - snap, len(cues) - 1)]), rng)


def _examples(cues, steps, rng):
    off = np.abs(np.arange(len(cues))[:, None] - steps).min(axis=1, initial=len(cues))
    kept = (off <= NEAR_STEPS) | ((off >= FAR_STEPS) & (rng.random(len(cues)) < QUIET_SHARE))
    return cues[kept].astype(np.float32), off[kept] <= NEAR_STEPS


def _joined(examples):
    return map(np.concatenate, zip(*examples, strict=True))


def main():
    def rounded(values):
        return np.asarray(values, float).round(3).tolist()

    questions = [
        f'"{question}": {json.dumps(prototypes, default=rounded, separators=(",", ":"))}'
        for question, prototypes in asdict(train(real_downs())).items()
    ]
    DEFAULTS.write_text("{\n" + ",\n".join(questions) + "\n}\n")


if __name__ == "__main__":
    main()
