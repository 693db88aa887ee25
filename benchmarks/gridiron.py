"""How well American football's plays are found and named, cross-validated on real ball paths.

    python -m benchmarks.gridiron [--video]

Every play is judged by prototypes that were fitted without it, through cameras that were not
trained on. The signals are worked out from the geometry; `--video` renders some games as well and
measures them as the product does. A play that is not found counts as named wrongly.
"""

import hashlib
import pickle
import sys
import time
from collections import Counter
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

import matchreel
from matchreel.domain.errors import VideoError
from matchreel.domain.footage import Footage
from matchreel.domain.match import Lesson
from matchreel.domain.play import Play
from matchreel.domain.request import Request
from matchreel.sports import american_football
from matchreel.sports.american_football.learning import classified
from matchreel.sports.american_football.pipeline import read_match
from simulation import gridiron as scenes
from simulation.gridiron import KINDS, Game, Rig, Truth, film, made_up
from simulation.shared import CACHE, print_table, settings_for
from training import gridiron as training

FOLDS, DOWNS_A_GAME, RANDOM_CAMERAS = 5, 8, 12
TRAINING_GAMES = training.GAMES // 3
"""For each fold; fewer than the prototypes that ship have seen, to save time."""
LARGE_CLASSES = ("short_pass", "long_pass", "long_run")
UNUSUAL_RIGS = {
    "close and low": Rig(back=4, height=2, view=36, lag=0.5, shake=0.2),
    "far and high": Rig(back=60, height=48, view=50, lag=0.3, shake=0.03),
    "tight, zooming": Rig(back=25, height=12, view=20, lag=0.3, shake=0.1, zooms=1),
    "very wide": Rig(back=15, height=8, view=95, lag=0.5, shake=0.1),
    "slow and shaky": Rig(back=18, height=8, view=45, lag=1.1, shake=0.35),
    "at the 20-yard line": Rig(along=30, back=20, height=10, view=40, lag=0.5, shake=0.1),
}
"""Each lies outside the range that was trained on."""
FILMS = (
    (Rig(back=30, height=16, view=45, lag=0.5, shake=0.1), (480, 270), True, None),
    (Rig(back=12, height=6, view=38, lag=0.35, shake=0.2), (480, 270), False, "lively"),
    (Rig(back=20, height=12, view=55, lag=0.7, shake=0.05), (426, 240), False, None),
    (Rig(back=40, height=22, view=32, lag=0.3, shake=0.1, zooms=1), (640, 360), True, "lively"),
    (Rig(back=8, height=4, view=48, lag=0.6, shake=0.15), (480, 360), True, "glued"),
)
"""One for each fold: the camera, the picture's size, whether there are cuts, the players."""
FILMED_OF_A_KIND = 5


@dataclass(frozen=True)
class Outcome:
    truth: Truth
    play: Play | None

    @property
    def name(self):
        return self.play.kind.name if self.play else "not found"


@dataclass(frozen=True)
class Tally:
    outcomes: tuple[Outcome, ...] = ()
    extra: int = 0
    """Plays that are none, or a second one for the same down."""

    def __add__(self, other):
        return Tally(self.outcomes + other.outcomes, self.extra + other.extra)

    def recall(self, kind):
        return np.mean([o.name == kind for o in self.outcomes if o.truth.kind == kind])

    def row(self):
        found = [o for o in self.outcomes if o.play]
        whole = [
            max(o.play.start - o.truth.snap, o.truth.whistle - o.play.end) < 0.5 for o in found
        ]
        recalls = [self.recall(kind) for kind in LARGE_CLASSES]
        count = len(self.outcomes)
        shares = len(found) / count, sum(whole) / count, self.extra / count
        return count, *(f"{share:.0%}" for share in (*shares, *recalls)), f"{np.mean(recalls):.1%}"


HEADER = ("Plays", "Found", "Whole", "False", *LARGE_CLASSES, "Mean recall")


def folds():
    """For each fold its plays, and the classifiers that the other plays give."""
    downs = sorted(training.real_downs(), key=lambda down: down.kind)
    rules = [Path(scenes.__file__), Path(training.__file__)]
    rules += sorted(Path(american_football.__file__).parent.glob("*.py"))
    key = hashlib.sha256(b"".join(file.read_bytes() for file in rules)).hexdigest()[:12]
    for fold in range(FOLDS):
        kept = CACHE / f"gridiron-{key}-{fold}.pickle"
        if not kept.exists():
            others = [down for index, down in enumerate(downs) if index % FOLDS != fold]
            CACHE.mkdir(parents=True, exist_ok=True)
            kept.write_bytes(pickle.dumps(training.train(others, TRAINING_GAMES)))
        yield downs[fold::FOLDS], pickle.loads(kept.read_bytes())


def judged(game, footage, classifiers):
    """A down is found by the play that shows most of it, if that is at least half."""
    try:
        plays = read_match(footage, Request(), classifiers).plays
    except VideoError:
        plays = ()
    outcomes = []
    for truth in game.truth:
        shown = {p: min(p.end, truth.whistle) - max(p.start, truth.snap) for p in plays}
        best = max(shown, key=shown.get, default=None)
        enough = best and shown[best] >= (truth.whistle - truth.snap) / 2
        outcomes.append(Outcome(truth, best if enough else None))
    return Tally(tuple(outcomes), len(set(plays) - {o.play for o in outcomes}))


def simulated(split, rigs, passes, seed=1, **options):
    """Every play so many times. `rigs` draws each game's camera."""
    rng, tally = np.random.default_rng(seed), Tally()
    for downs, classifiers in split * passes:
        for some in np.array_split(rng.permutation(downs), len(downs) // DOWNS_A_GAME):
            chosen = {"cuts": rng.random() < 0.5, "players": rng.choice(["lively", None])} | options
            game = Game(some, rigs(rng), rng.integers(2**32), **chosen)
            tally += judged(game, game.footage, classifiers)
    return tally


def print_confusion(tally, passes):
    counts = Counter((o.truth.kind, o.name) for o in tally.outcomes)
    names, rows = (*KINDS, "not found"), []
    for kind in KINDS:
        if total := sum(counts[kind, name] for name in names):
            shares = (f"{counts[kind, name] / total:.0%}" for name in names)
            rows.append((kind, total // passes, *shares))
    print_table(("Is", "Plays", *names), rows)


def print_lanes(tally):
    runs = [o for o in tally.outcomes if o.truth.lane and o.play and o.play.origin]
    for lane in training.LANES:
        right = [o.play.origin == lane for o in runs if o.truth.lane == lane]
        print(f"{lane}: {np.mean(right):.0%} of {len(right)} that were named as runs")


def learning_row(split, rigs, clubs=6):
    """A club with one camera corrects the wrong names of 30 plays; the next 32 are judged."""
    before, after, lessons_given = Tally(), Tally(), []
    for club in range(clubs):
        for fold, (downs, classifiers) in enumerate(split):
            rng = np.random.default_rng([club, fold])
            rig = rigs(rng)
            alone = [(downs, classifiers)]
            outcomes = simulated(alone, lambda _, rig=rig: rig, 1, rng, players="lively").outcomes
            wrong = [o for o in outcomes[:30] if o.play and o.name != o.truth.kind]
            lessons = [Lesson(o.play.traits, o.truth.kind) for o in wrong]
            later = [o for o in outcomes[30:] if o.play]
            taught = classified([o.play for o in later], classifiers, lessons)
            before += Tally(tuple(later))
            after += Tally(tuple(map(Outcome, (o.truth for o in later), taught)))
            lessons_given.append(len(lessons))
    right = (np.mean([o.name == o.truth.kind for o in t.outcomes]) for t in (before, after))
    recall = (tally.row()[-1] for tally in (before, after))
    return f"{np.mean(lessons_given):.0f}", *(f"{share:.1%}" for share in right), *recall


def rendered(split):
    for fold, ((downs, classifiers), setup) in enumerate(zip(split, FILMS, strict=True)):
        rig, size_wh, cuts, players = setup
        some = [
            d for kind in KINDS for d in [d for d in downs if d.kind == kind][:FILMED_OF_A_KIND]
        ]
        some = np.random.default_rng(fold).permutation(some)
        game = Game(some, rig, fold, cuts=cuts, wait=(6, 14), players=players)
        video = CACHE / f"gridiron-{hashlib.sha256(game.poses).hexdigest()[:12]}.mp4"
        if not video.exists():
            film(game, video.with_suffix(".part.mp4"), size_wh).rename(video)
        match = matchreel.find_plays(
            [video], sport="american-football", settings=settings_for("field")
        )
        name = "{}x{}, ".format(*size_wh) + ("cuts" if cuts else "waiting")
        yield f"{name}, {players or 'no'} players", judged(game, match.footage, classifiers)


def seconds_to_read(downs):
    signals = Game(downs, Rig(), wait=(25, 45)).footage.signals
    footage = Footage((scenes.source(signals.seconds),), lambda: signals)
    began = time.process_time()
    read_match(footage, Request())
    return f"{signals.seconds / 60:.0f} min read in {time.process_time() - began:.1f} s"


def by_hand(rng):
    return Rig.random(rng).by_hand(rng)


def main():
    split = list(folds())
    overall = simulated(split, Rig.random, RANDOM_CAMERAS)
    print_confusion(overall, RANDOM_CAMERAS)
    print_lanes(overall)
    tallies = {"new random cameras": overall}
    for cuts in (True, False):
        for players in ("lively", None):
            name = f"{'cuts' if cuts else 'waiting'}, {players or 'no'} players"
            tallies[name] = simulated(split, Rig.random, 3, cuts=cuts, players=players)
    tallies["sits out the drop-back"] = simulated(split, by_hand, 3, players="lively")
    for name, rig in UNUSUAL_RIGS.items():
        tallies[name] = simulated(split, lambda _, rig=rig: rig, 2)
    rng = np.random.default_rng(2)
    ordinary = [([made_up(kind, rng) for kind in KINDS * 16], book) for _, book in split]
    tallies["made-up plays"] = simulated(ordinary, Rig.random, 1)
    print_confusion(tallies["made-up plays"], 1)
    print_table(("Cameras", *HEADER), [(name, *tally.row()) for name, tally in tallies.items()])

    clubs = {"random": Rig.random, "sits out the drop-back": by_hand}
    clubs["at the goal line"] = lambda rng: replace(Rig.random(rng), along=10)
    clubs["1.5 s behind the ball"] = lambda rng: replace(Rig.random(rng), lag=1.5)
    print_table(
        ("Club's camera", "Lessons", "Right before", "After", "Mean recall before", "After"),
        [(name, *learning_row(split, rigs)) for name, rigs in clubs.items()],
    )
    print(seconds_to_read(training.real_downs()[:160]))
    if "--video" in sys.argv:
        films = dict(rendered(split))
        films["all"] = sum(films.values(), Tally())
        print_table(("Film", *HEADER), [(name, *tally.row()) for name, tally in films.items()])
        print_confusion(films["all"], 1)


if __name__ == "__main__":
    main()
