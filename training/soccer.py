"""Fits soccer's model to World Cup halves, filmed by random virtual parents.

    python -m training.soccer

The movement and the events are PFF FC's, of the 2022 World Cup, from `../shared/replay`. Every
sixth match is left out for `benchmarks.simulated`, and so are all the continuous halves.
"""

import multiprocessing
import re
from dataclasses import dataclass
from itertools import product

import numpy as np
import torch
from scipy.ndimage import gaussian_filter1d
from scipy.optimize import minimize
from torch import nn

from matchreel.domain.errors import NoPlayError
from matchreel.domain.footage import Footage
from matchreel.domain.signals import STEPS_A_SECOND
from matchreel.signals.series import flags_for
from matchreel.sports.soccer.features import ENDS
from matchreel.sports.soccer.long_recording import possible_goals
from matchreel.sports.soccer.model import DILATIONS, MODEL, OUTPUTS, judge, with_gaps
from matchreel.sports.soccer.pipeline import survey
from simulation.parent import Habits, filmed
from simulation.recorded import (
    HALF_SIZE,
    fitted_halves,
    read_half,
    with_a_final_whistle,
    with_any_waits,
)

FILMINGS, NETWORKS = 14, 4
"""Each network is fitted without some of the matches, on which the goals' weights then are."""
WIDTH, STEPS, BATCH, WINDOW = 64, 2500, 32, 192
LOSS_WEIGHTS = {"shot": 6, "goal": 6, "kickoff": 5, "corner": 2, "stopped": 0.3, "attack": 0.3}
SAME_GOAL_SECONDS = 12


@dataclass(frozen=True)
class Example:
    features: np.ndarray
    labels: np.ndarray
    """Shape (2, seconds, outputs)."""
    footage: Footage
    """Without its signals."""
    spells: list
    fold: int


def example(name, seed):
    rng = np.random.default_rng([seed, *name.encode()])
    half = with_any_waits(read_half(name), rng)
    half = with_a_final_whistle(half, rng) if rng.random() < 0.4 else half
    film = filmed(half, Habits.at_random(rng), rng)
    try:
        seen = survey(film.footage, film.pose)
    except NoPlayError:
        return None
    if not seen.situation.mapped.any():
        return None
    depth = np.nanmedian(film.half.players[film.seconds, :, 0], axis=1)
    turn = np.sign(np.corrcoef(depth, seen.situation.depth)[0, 1])
    labels = np.array([labels_at(turn * end, film.half)[film.seconds] for end in ENDS], np.float16)
    return Example(
        seen.features.astype(np.float16),
        labels,
        Footage(film.footage.parts, None),
        seen.spells,
        int(re.search(r"\d+", name)[0]) % NETWORKS,
    )


def labels_at(end, half):
    """Shape (seconds, outputs), for the goal at this end of the recorded pitch."""
    attacker, seconds = half.home_way == end, half.seconds + 1

    def moments(*kinds, by=(True, False)):
        times = [round(e.start) for e in half.events if e.kind in kinds and e.home in by]
        return gaussian_filter1d(np.bincount(times, minlength=seconds)[:seconds] * 1.0, 0.7)

    stopped = flags_for(((a.end + 2, b.start - 1) for a, b in half.waits()), seconds)
    scored = ((a.end, b.start) for a, b in half.waits() if a.kind == "goal" and a.home == attacker)
    touches = [event for event in half.events if event.kind not in ("foul", "out")]
    last = np.searchsorted([event.start for event in touches], np.arange(seconds), "right") - 1
    has_it = np.array([event.home == attacker for event in touches])[last]
    labels = {
        "shot": moments("shot", "goal", by=[attacker]),
        "goal": moments("goal", by=[attacker]),
        "corner": moments("corner", by=[attacker]),
        "goal_kick": moments("goal_kick", by=[not attacker]),
        "kickoff": moments("kickoff"),
        "throw_in": moments("throw_in"),
        "free_kick": moments("free_kick", "penalty"),
        "stopped": stopped,
        "attack": has_it & ~stopped & (end * half.ball[::STEPS_A_SECOND, 0] > HALF_SIZE[0] / 3),
        "after_goal": flags_for(scored, seconds),
    }
    return np.column_stack([labels[name] for name in OUTPUTS])


class Network(nn.Module):
    """As `model.judge`, on arrays of shape (batch, seconds, features)."""

    def __init__(self, inputs, base_rates):
        super().__init__()
        self.first, self.last = nn.Linear(inputs, WIDTH), nn.Linear(WIDTH, len(OUTPUTS))
        self.layers = nn.ModuleList(nn.Linear(3 * WIDTH, WIDTH) for _ in DILATIONS)
        self.last.bias.data = torch.logit(base_rates)

    def forward(self, inputs):
        hidden, seconds = self.first(inputs), inputs.shape[1]
        for layer, step in zip(self.layers, DILATIONS, strict=True):
            padded = nn.functional.pad(hidden.relu(), (0, 0, step, step))
            taps = [padded[:, tap * step : tap * step + seconds] for tap in range(3)]
            hidden = hidden + layer(torch.cat(taps, 2))
        return self.last(hidden.relu())

    def weights(self):
        named = {"in": self.first, "out": self.last, **dict(enumerate(self.layers))}
        return {
            key: values.detach().numpy()
            for name, layer in named.items()
            for key, values in ((f"{name}", layer.weight.T), (f"{name}_bias", layer.bias))
        }


def fit_network(examples, seed):
    torch.manual_seed(seed)
    rng = np.random.default_rng(seed)
    inputs, labels = (
        np.concatenate(
            [
                end
                for e in examples
                for end in with_gaps(getattr(e, name), e.footage)[0].astype(np.float16)
            ]
        )
        for name in ("features", "labels")
    )
    sample = inputs[::17].astype(np.float32)
    centre, scale = sample.mean(axis=0), 1 / sample.std(axis=0).clip(0.05)
    network = Network(
        inputs.shape[1], torch.tensor(labels[::7, :-1].mean(axis=0, dtype=np.float32))
    )
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 0.004, total_steps=STEPS, pct_start=0.1
    )
    emphasis = torch.tensor([LOSS_WEIGHTS.get(name, 1) for name in OUTPUTS])
    # Windows with a shot are drawn more often, and count that much less.
    has_shot = gaussian_filter1d(labels[:, OUTPUTS.index("shot")].astype(np.float32), 15) > 0.002
    has_shot |= labels[:, OUTPUTS.index("after_goal")] > 0
    often = (1 + 4 * has_shot)[WINDOW // 2 : -WINDOW // 2].astype(float)
    starts = rng.choice(len(often), (STEPS, BATCH), p=often / often.sum())
    drawn = np.convolve(often, np.ones(WINDOW) / WINDOW / often.mean()).clip(0.3).astype(np.float32)
    for first in starts:
        rows = first[:, None] + np.arange(WINDOW)
        given, wanted = (
            torch.tensor((inputs[rows] - centre) * scale),
            torch.tensor(labels[rows]).float(),
        )
        given = given * (torch.rand(BATCH, 1, len(centre)) > 0.04) + 0.1 * torch.randn(
            BATCH, 1, len(centre)
        )
        with torch.autocast("cpu"):
            logits = network(given)
        losses = nn.functional.binary_cross_entropy_with_logits(
            logits.float(), wanted[..., :-1], reduction="none"
        )
        loss = (losses @ emphasis * wanted[..., -1] / torch.tensor(drawn[rows])).mean()
        optimiser.zero_grad(), loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1), optimiser.step(), schedule.step()
    return network.weights() | {"centre": centre, "scale": scale}


def fit_goals(examples, networks):
    """A logistic regression on each candidate's evidence, so that a probability means it."""
    rows = {"with_kickoff": [], "without_kickoff": []}
    for one in examples:
        weights = stacked([networks[one.fold]])
        chances, silence = judge(one.features, one.footage, weights), np.zeros(one.footage.seconds)
        for goal in possible_goals(chances, one.spells, one.footage, silence):
            near = slice(max(0, goal.second - SAME_GOAL_SECONDS), goal.second + SAME_GOAL_SECONDS)
            right = one.labels[ENDS.index(goal.end), near, OUTPUTS.index("goal")].max() > 0.3
            name = "with_kickoff" if goal.kicked_off else "without_kickoff"
            rows[name].append([*goal.evidence, 1 if right else -1])

    def fitted(table):
        signed = table[:, :-1] * table[:, -1:]
        return minimize(
            lambda w: np.logaddexp(0, -signed @ w).sum() + 2 * w[1:] @ w[1:], 0 * signed[0]
        ).x

    return {name: fitted(np.array(table)) for name, table in rows.items()}


def stacked(networks):
    return {name: np.array([network[name] for network in networks]) for name in networks[0]}


def fit(examples):
    networks = [fit_network([e for e in examples if e.fold != n], n) for n in range(NETWORKS)]
    weights = stacked(networks) | fit_goals(examples, networks)
    np.savez_compressed(MODEL, **{name: np.float16(values) for name, values in weights.items()})


def main():
    with multiprocessing.Pool() as pool:
        made = pool.starmap(example, product(fitted_halves(), range(FILMINGS)))
    fit([one for one in made if one])


if __name__ == "__main__":
    main()
