"""Trains the clock reader on clocks that it draws itself. It sees no real broadcast.

    python -m training.digits [FONT_FOLDER...]

The shipped file was made with Debian's Roboto, Liberation, Open Sans, Lato, Play, Jura, Cantarell,
B612, League Spartan, DejaVu and Oxygen fonts. It takes about five minutes on one core.
"""

import random
import string
import sys
import warnings
from contextlib import suppress
from pathlib import Path

import cv2
import numpy as np
import torch
from PIL import Image, ImageDraw, ImageFont
from torch import nn

from matchreel.signals.digits import DIGIT_PIXELS, LAST_DIGIT_X, MODEL, SIGNS, STRIP_WH, levelled

STEPS, BATCH = 3500, 48
DRAWN = 2
"""Strips are drawn this many times too large, and then shrunk."""
UNFIT = ("thin", "hairline", "math", "emoji", "symbol", "extralight", "serif")
between = random.uniform


def alphabet_of(path):
    """Each sign as an array of ink, all as tall as a digit."""
    font = ImageFont.truetype(path, 44)
    _, top, _, bottom = font.getbbox("8")

    def ink(sign):
        picture = Image.new("L", (max(2, round(font.getlength(sign))), bottom - top))
        ImageDraw.Draw(picture).text((0, -top), sign, 255, font)
        return np.asarray(picture)

    return {sign: ink(sign) for sign in SIGNS[1:] + string.ascii_uppercase + "-+ "}


def some_time():
    minutes, seconds = random.choice([9, 99, 99, 99, 99, 125]), f"{random.randrange(60):02}"
    if random.random() < 0.06:
        return f"{random.choice([0, 1, random.randrange(24)])}:{random.randrange(60):02}:{seconds}"
    return f"{random.randint(0, minutes):0{random.choice([1, 2])}}:{seconds}"


def clutter():
    letters = "".join(random.choices(string.ascii_uppercase, k=3))
    score = random.choice(["{}-{}", "{} {}", "{} - {}", "{}", "+{}"]).format(
        *random.choices("01234", k=2)
    )
    return random.choice([letters, score, f"{score} {letters}", f"{letters} {score}", ""])


def written(text, alphabet, spacing, height, stretch):
    gap = np.zeros((len(alphabet["8"]), spacing), np.uint8)
    ink = np.hstack([part for sign in text or " " for part in (gap, alphabet[sign])])
    width = max(1, round(ink.shape[1] * stretch * height / len(ink)))
    return cv2.resize(ink, (width, height), interpolation=cv2.INTER_AREA) / np.float32(255)


def paint(canvas, ink, left, top, level):
    x, y = max(0, left), max(0, top)
    region = canvas[y : max(0, top + len(ink)), x : max(0, left + ink.shape[1])]
    region += (level - region) * ink[y - top :, x - left :][: len(region), : region.shape[1]]


def drawn_strip(alphabets):
    width, height = (DRAWN * side for side in STRIP_WH)
    grain = np.random.rand(random.randint(2, 14), random.randint(2, 50)).astype(np.float32)
    canvas = cv2.resize(grain, (width, height)) * between(0, 200) + between(0, 55)
    alphabet, tall = random.choice(alphabets), round(DRAWN * DIGIT_PIXELS * between(0.76, 1.25))
    spacing, stretch = random.choice([0, 0, 0, 2, 4, 8, 12]), between(0.7, 1.3)
    time = some_time() if random.random() < 0.93 else ""
    ink = written(time or clutter(), alphabet, spacing, tall, stretch)
    right = round(DRAWN * (LAST_DIGIT_X + between(-5, 5)) + 0.35 * tall)
    left, top = right - ink.shape[1], round((height - tall) / 2 + DRAWN * between(-3, 3))
    if left < 0:
        return drawn_strip(alphabets)

    paper, pen = random.sample([between(0, 110), between(165, 255)], 2)
    above, before, after = (round(tall * between(0.15, most)) for most in (0.7, 1.6, 1.6))
    if random.random() < 0.7:  # the rest of the score bug
        paint(
            canvas,
            np.ones((tall + 2 * above, width)),
            0,
            top - above,
            random.choice([paper, between(0, 255)]),
        )
    plate = np.full((tall + 2 * above, ink.shape[1] + before + after), random.choice([1, 1, 0.8]))
    paint(canvas, plate, left - before, top - above, paper)
    paint(canvas, ink, left, top, pen)
    words = [written(clutter(), alphabet, 0, tall, stretch) for _ in range(2)]
    apart = round(tall * between(0.7, 1.6)) + spacing
    paint(canvas, words[0], left - apart - words[0].shape[1], top, random.choice([pen, paper]))
    paint(canvas, words[1], right + apart, top, random.choice([pen, paper]))

    kept = between(0.2, 0.55)  # as few as five pixels to a digit's height
    small = cv2.resize(canvas, None, fx=kept, fy=kept, interpolation=cv2.INTER_AREA)
    small = cv2.GaussianBlur(small, (3, 3), between(0.1, 0.6)).clip(0, 255).astype(np.uint8)
    packed = cv2.imencode(".jpg", small, [cv2.IMWRITE_JPEG_QUALITY, random.randint(30, 95)])[1]
    return cv2.resize(cv2.imdecode(packed, 0), STRIP_WH, interpolation=cv2.INTER_CUBIC), time


def network():
    def layer(into, out, size=3, **options):
        convolution = nn.Conv2d(into, out, size, bias=False, **({"padding": 1} | options))
        return nn.Sequential(convolution, nn.BatchNorm2d(out), nn.ReLU())

    return nn.Sequential(
        layer(1, 20, 5, stride=2, padding=2),
        layer(20, 32, stride=(2, 1)),
        layer(32, 48, stride=(2, 2)),
        layer(48, 72, padding=(0, 1)),
        layer(72, 72, (1, 5), padding=(0, 2)),
        layer(72, 72, (1, 3), padding=(0, 3), dilation=3),
        nn.Conv2d(72, len(SIGNS), 1),
        nn.Flatten(2),
    )


class Reader(nn.Module):
    def __init__(self):
        super().__init__()
        self.layers = network()

    def forward(self, strips):
        """Shape (strips, columns, signs)."""
        return self.layers(strips).transpose(1, 2).softmax(2)


def main(folders):
    random.seed(0), np.random.seed(0), torch.manual_seed(0), torch.set_num_threads(1)
    cv2.setNumThreads(1)
    alphabets = []
    for path in sorted(path for folder in folders for path in Path(folder).rglob("*.[ot]tf")):
        with suppress(OSError, ValueError):
            if not any(word in path.name.lower() for word in UNFIT):
                alphabets += [alphabet_of(path)] * (1 if "italic" in path.name.lower() else 3)
    reader = Reader()
    optimiser = torch.optim.AdamW(reader.parameters(), weight_decay=0.02)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, 0.006, total_steps=STEPS, pct_start=0.15
    )
    for step in range(STEPS):
        strips, times = zip(*(drawn_strip(alphabets) for _ in range(BATCH)), strict=True)
        scores = reader.layers(torch.tensor(levelled(np.array(strips)))).permute(2, 0, 1)
        signs = torch.tensor([SIGNS.index(sign) for time in times for sign in time])
        lengths = [len(scores)] * BATCH, list(map(len, times))
        loss = nn.functional.ctc_loss(scores.log_softmax(2), signs, *lengths, zero_infinity=True)
        optimiser.zero_grad(), loss.backward(), optimiser.step(), schedule.step()
        if step % 250 == 0:
            print(step, f"{loss.item():.3f}", flush=True)
    with warnings.catch_warnings(action="ignore"):
        example, axes = torch.zeros(1, 1, *STRIP_WH[::-1]), {"strips": {0: "count"}}
        torch.onnx.export(
            reader.eval(),
            (example,),
            MODEL,
            dynamo=False,
            input_names=["strips"],
            dynamic_axes=axes,
        )


if __name__ == "__main__":
    main(sys.argv[1:] or ["/usr/share/fonts"])
