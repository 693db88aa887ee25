"""A seven-a-side game that follows a script. Places are metres from the centre spot."""

import numpy as np

RATE = 10
HALF_LENGTH, HALF_WIDTH, HEIGHT = 32.0, 21.0, 1.5
SLOTS = np.array([(-0.9, -0.6), (-1, 0.1), (-0.8, 0.7), (0, -0.8), (0.1, 0), (0, 0.8), (0.9, 0.1)])
"""Where each outfield player stands in the team's block, for a team that attacks to the right."""
SIDE = np.repeat([0, 1], len(SLOTS))
WALK, JOG, SPRINT = 1.3, 3.0, 5.5


class Game:
    """Each method plays on for a while. `events` collects (second, kind, team)."""

    def __init__(self, seed=0):
        self._rng = np.random.default_rng(seed)
        self._ways = np.array([1, -1])
        self._ball = np.zeros(2)
        self._place, self._velocity = self._lined_up(), np.zeros((len(SIDE), 2))
        self._phases = self._rng.uniform(0, 2 * np.pi, (len(SIDE), 2))
        self.players, self.ball, self.events = [], [], []

    @property
    def seconds(self):
        return len(self.ball) / RATE

    def times(self, kind):
        return [second for second, happened, _ in self.events if happened == kind]

    def kick_off(self, team, wait=6):
        self._run(wait, (0, 0), self._lined_up, JOG, wander=0.1)
        self._note("kickoff", team)
        return self.midfield(6)

    def midfield(self, seconds):
        for _ in range(round(seconds / 3)):
            self._note("pass", None)
            self._run(3, self._rng.uniform(-1, 1, 2) * (10, 13), self._open_play, JOG, wander=3)
        return self

    def miss(self, team):
        self._attack(team, "shot", aside=5)
        self._run(12, (self._ways[team] * 28, 2), lambda: self._block(self._ways[team] * 8), WALK)
        self._note("goal_kick", 1 - team)
        return self.midfield(6)

    def goal(self, team, restart=True):
        way = self._ways[team]
        self._attack(team, "goal", aside=1.5)
        huddle = np.where(
            (team == SIDE)[:, None], (way * 24, -9) + 0.5 * self._slots(), self._place
        )
        self._run(7, self._ball, lambda: huddle, np.where(team == SIDE, JOG, WALK), wander=0.1)
        if restart:
            self._run(18, (0, 0), self._lined_up, 1.6)
            self.kick_off(1 - team)
        return self

    def corner(self, team):
        way = self._ways[team]
        self._run(6, (way * 31, 15), self._open_play, SPRINT, wander=2)
        box = (way * 27, 0) + self._rng.uniform(-1, 1, (len(SIDE), 2)) * (3, 6)
        self._run(18, (way * HALF_LENGTH, HALF_WIDTH), lambda: box, WALK, wander=0.2)
        self._note("corner", team)
        self._run(2, (way * 28, 0), lambda: box, JOG, wander=4)
        self._run(4, (way * 22, -5), lambda: box, JOG, wander=4)
        return self.midfield(9)

    def injury(self, seconds):
        stood = self._place.copy()
        self._run(seconds, self._ball, lambda: stood, WALK)
        return self.midfield(6)

    def warm_up(self, seconds):
        """Each team runs about in its own half."""
        self._run(seconds, (0, 0), lambda: 1.3 * self._lined_up(), JOG, wander=2.5)
        return self

    def interval(self, seconds, change_ends=True):
        """Both teams sit by their benches."""
        benches = (
            np.column_stack([-10 * self._ways[SIDE], [HALF_WIDTH] * len(SIDE)]) + 2 * self._slots()
        )
        self._run(seconds - 20, (0, 0), lambda: benches, WALK)
        self._ways = -self._ways if change_ends else self._ways
        self._run(20, (0, 0), self._lined_up, 1.8)
        return self

    def _attack(self, team, kind, aside):
        way = self._ways[team]
        self._run(3, (way * 6, -6), self._open_play, JOG, wander=3)
        self._run(3, (way * 18, 5), self._open_play, SPRINT, wander=3)
        self._run(2.5, (way * 25, 1), self._open_play, SPRINT, wander=3)
        self._note(kind, team)
        self._run(0.6, (way * (HALF_LENGTH + 1), aside), self._open_play, SPRINT, wander=3)

    def _slots(self):
        return np.tile(SLOTS, (2, 1)) * np.column_stack([self._ways[SIDE], np.ones(len(SIDE))])

    def _lined_up(self):
        return self._slots() * (5, 13) - np.outer(self._ways[SIDE], (7, 0))

    def _block(self, depth, wing=0):
        return self._slots() * (7, 10) + (depth, wing) - np.outer(self._ways[SIDE], (1.2, 0))

    def _open_play(self):
        squeeze = 1 - 0.45 * abs(self._ball[0]) / HALF_LENGTH
        targets = self._ball * (0.95, 0.4) + squeeze * self._block(0)
        for side in (0, 1):
            away = np.linalg.norm(targets - self._ball, axis=1) + 99 * (side != SIDE)
            targets[away.argmin()] = self._ball - (0.8 * self._ways[side], 0)
        return targets.clip((-HALF_LENGTH, -HALF_WIDTH), (HALF_LENGTH, HALF_WIDTH))

    def _run(self, seconds, ball_to, targets, speed, wander=0.3):
        for ball in np.linspace(self._ball, ball_to, round(seconds * RATE)):
            self._ball = ball
            wanted = 1.5 * (
                targets() + wander * np.sin(0.9 * self.seconds + self._phases) - self._place
            )
            wanted *= np.minimum(1, speed / np.linalg.norm(wanted, axis=1).clip(1e-6))[:, None]
            self._velocity += 0.25 * (wanted - self._velocity)
            self._place = self._place + self._velocity / RATE
            self.players.append(self._place)
            self.ball.append(ball)

    def _note(self, kind, team):
        self.events.append((self.seconds, kind, team))
