"""A made-up tennis match, seen from one phone behind the court: as a film, or as its signals."""

import subprocess
import tempfile
from bisect import bisect
from dataclasses import dataclass, replace
from pathlib import Path

import cv2
import numpy as np

from matchreel.domain.footage import Footage
from matchreel.domain.signals import STEPS_A_SECOND, CameraSteps, People, Scenes, Signals
from matchreel.signals.landmarks import no_landmarks
from matchreel.signals.sound import sound_of
from matchreel.sports.tennis.court import BASELINE, MARKINGS, Court
from simulation import sounds
from simulation.film import FFMPEG
from simulation.game import HEIGHT
from simulation.measured import lab, source
from simulation.picture import CHALK, SKINS, Pen, _house, _person, _tree

WHITE, RED = (240, 240, 235), (205, 35, 40)
SURFACE = (60, 125, 85)
WALK = 1.2
"""Metres a second."""
OUTWARDS = np.array([1, -1])
"""The sign of y at the near and the far end."""


@dataclass(frozen=True)
class Rally:
    """From the toss until the ball is dead."""

    start: float
    end: float
    hits: tuple[float, ...]
    server: int
    """0 for the near end and 1 for the far, as is `at_the_net`."""
    at_the_net: int | None


class Tennis:
    """Written point by point. White starts at the near end, and red at the far."""

    def __init__(self, seed=0, beat=1.3, reach=3.0):
        """`beat` is the seconds between hits, and `reach` the metres that balls go either way."""
        self._rng, self._beat, self._reach = np.random.default_rng(seed), beat, reach
        self._at_end, self._side = [0, 1], 1
        self._keys = [[(0.0, 1.0, 12.2, False)], [(0.0, -3.2, -12.6, False)]]
        """For each player: when, where, and whether they got there in a dash."""
        self.seconds = 0.0
        self.rallies, self.faults, self.sounds = [], [], []

    def point(self, shots, server=0, at_the_net=None, applause=False):
        start = self._serve(server)
        hits = start + 1 + np.cumsum([0, *self._rng.uniform(0.85, 1.15, shots - 1) * self._beat])
        for index, time in enumerate(hits):
            end = (server + index) % 2
            self.sounds.append((time, pop(end)))
            forward = end == at_the_net and index >= shots - 3
            depth = OUTWARDS[end] * (4.0 if forward else BASELINE + self._rng.uniform(0.2, 1.2))
            x = self._last(end)[1]
            if index:
                self.sounds.append((time - 0.45 * self._beat, 0.2 * pop(end)))
                x = self._rng.choice([-1, 1]) * self._rng.uniform(0.4, 1) * self._reach
                self._go(end, time, x, depth, dash=True)
            if end == at_the_net and index >= shots - 5:
                depth = (depth + OUTWARDS[end] * 4.0) / 2
            self._go(end, time + 0.9 * self._beat, 0.2 * x, depth, dash=True)
        self.seconds = float(hits[-1] + 1.2)
        times = tuple(hits.tolist())
        self.rallies.append(Rally(float(start), self.seconds, times, server, at_the_net))
        if applause:
            self.sounds.append((self.seconds, clapping(2.5)))
        self._side *= -1
        return self

    def fault(self, server=0):
        start = self._serve(server)
        self.sounds.append((start + 1, pop(server)))
        _, x, y, _ = self._last(1 - server)
        self._go(1 - server, start + 1.8, x + np.sign(x), y, dash=True)
        self.seconds = start + 2.2
        self.faults.append((start, self.seconds))
        return self.wait(2)

    def wait(self, seconds):
        self.seconds += seconds
        return self

    def fetch_balls(self):
        self._walk([(self._rng.uniform(-4, 4), y * self._rng.uniform(9, 13)) for y in OUTWARDS])
        return self.wait(self._rng.uniform(1, 3))

    def change_ends(self):
        self._walk([(6.5, 0), (-6.5, 0)])
        self._at_end.reverse()
        return self.wait(5)

    def places(self, time):
        """Shape (2, 2): where white and red stand."""
        places = []
        for keys in self._keys:
            index = bisect(keys, time, key=lambda key: key[0])
            before, *origin, _ = keys[index - 1]
            after, *goal, dash = keys[min(index, len(keys) - 1)]
            share = np.clip((time - before) / max(after - before, 1e-6), 0, 1)
            share = (1 - np.cos(np.pi * share)) / 2 if dash else share
            places.append(np.add(origin, share * np.subtract(goal, origin)))
        return np.array(places)

    def soundtrack(self, seconds):
        return sounds.mixed(seconds, self.sounds)

    def _serve(self, server):
        """Both walk to their places, and the server bounces the ball, tosses it and steps in."""
        across = np.where(np.arange(2) == server, 1.0, 3.2) * self._side * OUTWARDS
        self._walk(np.column_stack([across, OUTWARDS * (BASELINE + 0.4)]))
        self.sounds += [(self.seconds + 0.55 * n, 0.3 * pop(server)) for n in range(3)]
        start = self.seconds + 2.2
        for end in (0, 1):
            _, x, y, _ = self._last(end)
            self._go(end, start + 0.5, x, y)
            self._go(end, start + 1.1, 0.75 * x, y - 0.5 * OUTWARDS[end], dash=True)
        return start

    def _walk(self, goals):
        start = self.seconds
        for end, goal in enumerate(goals):
            time, *here, _ = self._last(end)
            self._go(end, max(start, time), *here)
            arrival = max(start, time) + np.linalg.norm(np.subtract(goal, here)) / WALK
            self._go(end, arrival, *goal)
            self.seconds = max(self.seconds, arrival)

    def _last(self, end):
        return self._keys[self._at_end[end]][-1]

    def _go(self, end, time, x, y, dash=False):
        self._keys[self._at_end[end]].append((max(time, self._last(end)[0]), x, y, dash))


def random_match(seed, points, **style):
    """With faults, walks, a change of ends, and play on the next court."""
    game, rng = Tennis(seed, **style), np.random.default_rng([seed, 1])
    for number in range(points):
        server = number // 4 % 2
        if rng.random() < 0.3:
            game.fault(server)
        shots = 1 + int(rng.geometric(0.22))
        net = int(rng.integers(2)) if shots > 4 and rng.random() < 0.4 else None
        game.point(shots, server, net, applause=rng.random() < 0.3).fetch_balls()
        if number % 8 == 3:
            game.change_ends()
    for start in rng.uniform(0, game.seconds, points // 2):
        game.sounds += [(start + 1.4 * n, 0.15 * pop(0)) for n in range(4)]
    return game


def pop(end):
    decay = np.exp(-np.arange(round(0.06 * sounds.RATE)) / 350)
    return (0.2, 0.08)[end] * sounds.noise(0.06, 350, 2500, seed=4) * decay


def clapping(seconds):
    return 0.06 * sounds.swelling(sounds.noise(seconds, 600, 5000, seed=5))


def phone_view(height=3.5, behind=6.5, aside=0.0, focal=0.72):
    """The court from a phone so many metres up, behind the baseline and to the right."""
    spot = np.array([aside, BASELINE + behind, height])
    ahead = np.array([0, 3.0, 0]) - spot
    ahead /= np.linalg.norm(ahead)
    right = np.array([-ahead[1], ahead[0], 0]) / np.hypot(*ahead[:2])
    axes = np.array([focal * right, focal * np.cross(right, ahead), ahead])
    return Court(np.column_stack([axes[:, :2], -axes @ spot]))


def empty_court(court, size_wh):
    """RGB."""
    image = np.full((*size_wh[::-1], 3), SURFACE, np.uint8)
    fence = _pen(image, court, (0, -21))
    image[: int(fence.foot[1])] = (175, 200, 230)
    looks = np.random.default_rng(3).uniform(0, 1, (15, 6))
    for x, look in zip(np.linspace(-35, 35, len(looks)), looks, strict=True):
        (_house if look[0] < 0.4 else _tree)(_pen(image, court, (x, -24)), look)
    fence.bar((0, 0), (0, 2.4), 90, (25, 60, 50))
    for ends in MARKINGS:
        drawn = [_pen(image, court, place).at((0, 0)) for place in ends]
        cv2.line(image, *drawn, CHALK, max(1, max(size_wh) // 600), cv2.LINE_AA, 3)
    posts, mesh = [_pen(image, court, (x, 0)) for x in (-6.4, 6.4)], image.copy()
    corners = [posts[0].at((0, 0)), *(post.at((0, 1)) for post in posts), posts[1].at((0, 0))]
    cv2.fillConvexPoly(mesh, np.array(corners), (20, 20, 20), cv2.LINE_AA, 3)
    cv2.line(mesh, *corners[1:3], (255, 255, 255), 2, cv2.LINE_AA, 3)
    return cv2.addWeighted(image, 0.75, mesh, 0.25, 0)


def _pen(image, court, place):
    size, place = np.array(image.shape[1::-1]), np.array(place, float)
    return Pen(image, court.shown(place) * size.max() + size / 2, court.metre(place) * size.max())


def film_match(game, path, court, size_wh=(640, 360), fps=10):
    empty, seconds = empty_court(court, size_wh), int(game.seconds)
    with tempfile.TemporaryDirectory() as scratch:
        sound = Path(scratch) / "sound.raw"
        game.soundtrack(seconds).tofile(sound)
        command = [*FFMPEG, "-f", "rawvideo", "-pix_fmt", "rgb24", "-s", "{}x{}".format(*size_wh)]
        command += ["-r", str(fps), "-i", "-", "-f", "f32le", "-ar", str(sounds.RATE), "-i", sound]
        command += ["-pix_fmt", "yuv420p", "-g", str(4 * fps), "-preset", "veryfast", path]
        with subprocess.Popen(command, stdin=subprocess.PIPE) as encoder:
            for time in np.arange(seconds * fps) / fps:
                image, places = empty.copy(), game.places(time)
                pace = np.linalg.norm(game.places(time + 0.1) - places, axis=1) * 10
                for who in np.argsort(places[:, 1]):
                    swing = min(1, pace[who] / 3) * np.sin(9 * time + who)
                    _person(_pen(image, court, places[who]), (WHITE, RED)[who], SKINS[who], swing)
                encoder.stdin.write(image.tobytes())
    if encoder.returncode:
        raise subprocess.CalledProcessError(encoder.returncode, command)
    return path


def tennis_film(path):
    """Writes three rallies in 46 s, and returns them. White is near, and ends one at the net."""
    game = Tennis().point(3).wait(2).point(10, applause=True).wait(2).point(6, at_the_net=0).wait(2)
    film_match(game, path, phone_view(height=6, behind=8))
    return game.rallies


def measured(game, court, sound=True):
    """Footage whose signals are worked out, with a detector's noise, and an umpire."""
    rng, seconds = np.random.default_rng(0), int(game.seconds)
    times = np.arange(seconds * STEPS_A_SECOND + 1) / STEPS_A_SECOND
    places = np.array([[*game.places(time), (-7.2, 0.5)] for time in times])
    feet, height = court.shown(places), HEIGHT * court.metre(places)
    path = np.diff(feet, axis=0) * STEPS_A_SECOND / height[:-1, :, None]
    path = path.reshape(seconds, STEPS_A_SECOND, 3, 2).swapaxes(1, 2).reshape(-1, STEPS_A_SECOND, 2)
    tall = height[:-1:STEPS_A_SECOND].ravel()
    x, y = feet[:-1:STEPS_A_SECOND].reshape(-1, 2).T + rng.normal(0, 0.02, (2, len(tall))) * tall
    people = People(
        second=np.arange(seconds).repeat(3),
        xyxy=np.column_stack([x - tall / 6, y - tall, x + tall / 6, y]),
        score=np.full(len(x), 0.8),
        whole=np.ones(len(x), bool),
        shirt=lab([WHITE, RED, (20, 30, 90)] * seconds) + rng.normal(0, 4, (len(x), 3)),
        shorts=rng.normal((15, 0, 0), 4, (len(x), 3)),
        ground=lab([SURFACE] * len(x)),
        path=path + rng.normal(0, 0.08, path.shape),
    )
    still, known = np.zeros(len(times) - 1), np.ones(len(times) - 1, bool)
    signals = Signals(
        CameraSteps(still, still, still, still, known, known),
        people[rng.random(len(x)) < 0.95],
        no_landmarks(),
        sound_of(game.soundtrack(seconds)) if sound else silence(seconds),
        Scenes.of_one_shot(len(still)),
    )
    return Footage((source(seconds),), lambda: signals)


def silence(seconds):
    second = sound_of(np.zeros(sounds.RATE, np.float32))
    return second[np.zeros(len(second) * seconds, int)]


def muted(footage):
    return Footage(footage.parts, lambda: replace(footage.signals, sound=silence(footage.seconds)))
