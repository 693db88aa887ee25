"""Draws a view, frame by frame."""

import cv2
import numpy as np

from simulation.game import HALF_LENGTH, HALF_WIDTH, HEIGHT

PIXELS_A_METRE, GROUND_METRES = 12, 70
SKINS = [(232, 190, 160), (200, 150, 110), (130, 90, 60), (90, 60, 45)]
CHALK = (232, 238, 230)


class Painter:
    def __init__(self, view, size_wh):
        self._view, self._size = view, np.array(size_wh)
        rng = np.random.default_rng(3)
        self._ground = _ground(rng)
        bearings = np.radians(np.linspace(-125, 125, 110) + rng.uniform(-1, 1, 110))
        self._skyline = np.column_stack([np.sin(bearings), np.cos(bearings)]) * 62
        self._buildings = rng.uniform(0, 1, (len(bearings), 6))
        self._sky = np.linspace((150, 190, 235), (235, 240, 245), size_wh[1])[:, None].repeat(
            size_wh[0], 1
        )

    def frame(self, time):
        """RGB."""
        view, unit = self._view, self._size.max()
        to_pixels = np.array(
            [[unit, 0, self._size[0] / 2], [0, unit, self._size[1] / 2], [0, 0, 1]]
        )
        from_texture = np.array(
            [
                [1 / PIXELS_A_METRE, 0, -GROUND_METRES],
                [0, 1 / PIXELS_A_METRE, -GROUND_METRES],
                [0, 0, 1],
            ]
        )
        warp = to_pixels @ view.matrix(time)[:, [0, 1, 3]] @ from_texture
        image = cv2.warpPerspective(
            self._ground, warp, self._size.tolist(), borderMode=cv2.BORDER_REPLICATE
        )
        horizon = max(0, int(self._size[1] / 2 - 0.1 * unit) + 2)
        image[:horizon] = self._sky[:horizon]

        for pen, look in zip(self._pens(image, self._skyline, time), self._buildings, strict=True):
            if pen:
                (_house if look[0] < 0.3 else _tree)(pen, look)
        for end in (-1, 1):
            self._goal(image, end * HALF_LENGTH, time)
        people = view.people(time)
        runs = np.linalg.norm(view.people(time + 0.1) - people, axis=1) * 10
        pens = self._pens(image, people, time)
        for index in np.argsort(-np.linalg.norm(people - view.spot, axis=1)):
            if pens[index]:
                swing = min(1, runs[index] / 3) * np.sin(9 * time + index)
                _person(pens[index], view.shirts[index].tolist(), SKINS[index % 4], swing)
        if pen := self._pens(image, [view.ball(time)], time)[0]:
            pen.disc((0, 0.14), 0.14, (250, 250, 250))
        return image

    def _pens(self, image, ground, time):
        unit = self._size.max()
        return [
            Pen(image, np.array([x, y]) * unit + self._size / 2, metre * unit)
            if abs(x) < 0.7
            else None
            for x, y, metre in zip(*self._view.project(np.array(ground), time), strict=True)
        ]

    def _goal(self, image, x, time):
        near, far = self._pens(image, [(x, -2.5), (x, 2.5)], time)
        if near and far:
            corners = [near.at((0, 0)), near.at((0, 2)), far.at((0, 2)), far.at((0, 0))]
            cv2.polylines(
                image,
                [np.array(corners)],
                False,
                CHALK,
                max(1, round(near.metre / 9)),
                cv2.LINE_AA,
                3,
            )


class Pen:
    """Draws in metres across and up from a spot on the ground."""

    def __init__(self, image, foot, metre):
        self.image, self.foot, self.metre = image, foot, metre

    def at(self, point):
        return (8 * (self.foot + self.metre * np.array(point) * (1, -1))).astype(int).tolist()

    def shape(self, points, colour):
        cv2.fillConvexPoly(
            self.image, np.array([self.at(p) for p in points]), colour, cv2.LINE_AA, 3
        )

    def bar(self, start, end, width, colour):
        (x1, y1), (x2, y2), half = start, end, width / 2
        self.shape([(x1 - half, y1), (x1 + half, y1), (x2 + half, y2), (x2 - half, y2)], colour)

    def disc(self, centre, radius, colour):
        cv2.circle(
            self.image, self.at(centre), int(8 * radius * self.metre), colour, -1, cv2.LINE_AA, 3
        )


def _person(pen, shirt, skin, swing):
    pen.metre *= HEIGHT
    for side in (-1, 1):
        step = 0.16 * swing * side
        knee, heel = (0.06 * side + 0.7 * step, 0.27), (0.07 * side + step, 0.04)
        pen.bar((0.05 * side, 0.45), knee, 0.06, skin)
        pen.bar(knee, heel, 0.05, shirt)
        pen.disc(heel, 0.035, (25, 25, 25))
        pen.bar((0.05 * side, 0.52), (0.055 * side + 0.3 * step, 0.37), 0.095, (35, 35, 45))
        elbow = (0.15 * side - 0.4 * step, 0.65)
        pen.bar(elbow, (0.14 * side - 0.8 * step, 0.5), 0.03, skin)
        pen.bar((0.09 * side, 0.82), elbow, 0.055, shirt)
    pen.bar((0, 0.83), (0, 0.5), 0.19, shirt)
    pen.disc((0, 0.935), 0.062, (50, 35, 25))
    pen.disc((0, 0.9), 0.055, skin)


def _tree(pen, look):
    pen.bar((0, -0.5), (0, 3), 0.5, (80, 60, 45))
    for index, shade in enumerate(look[1:]):
        leaves = (30 + 40 * shade, 70 + 50 * shade, 40 + 20 * look[index])
        pen.disc((3.4 * look[index] - 1.7, 2.6 + 4 * shade), 1.5 + look[index - 1], leaves)


def _house(pen, look):
    width, height = 2.2 + 1.5 * look[1], 4 + 3 * look[2]
    pen.bar(
        (0, -0.5),
        (0, height),
        2 * width,
        (175 + 60 * look[3], 150 + 60 * look[4], 130 + 50 * look[5]),
    )
    pen.shape([(-width - 0.3, height), (width + 0.3, height), (0, height + 2.2)], (125, 65, 55))
    for across in (-0.5 * width, 0.45 * width):
        for up in np.arange(1 + look[3], height - 1.2, 2.1):
            pen.bar((across, up), (across, up + 1), 0.8, (55, 70, 90))


def _ground(rng):
    side = 2 * GROUND_METRES * PIXELS_A_METRE
    wear = cv2.resize(
        rng.normal(0, 0.035, (side // 14, side // 14)), (side, side), interpolation=cv2.INTER_CUBIC
    )
    mown = 0.04 * (np.arange(side) // (4 * PIXELS_A_METRE) % 2)
    ground = ((1 + wear + mown)[..., None] * (74, 132, 62)).astype(np.uint8)

    def at(x, y):
        return [round((metres + GROUND_METRES) * PIXELS_A_METRE) for metres in (x, y)]

    cv2.circle(ground, at(0, 0), 6 * PIXELS_A_METRE, CHALK, 2, cv2.LINE_AA)
    for end in (-1, 1):
        cv2.rectangle(ground, at(0, -HALF_WIDTH), at(end * HALF_LENGTH, HALF_WIDTH), CHALK, 2)
        cv2.rectangle(ground, at(end * (HALF_LENGTH - 10), -9), at(end * HALF_LENGTH, 9), CHALK, 2)
    return ground
