"""Looks at a finished file through PyAV, which shares no code with the engine's own reading."""

from dataclasses import dataclass
from itertools import takewhile

import av
import numpy as np

RATE = 48_000


@dataclass
class Watched:
    seconds: float
    size_wh: tuple
    fps: float
    frames: np.ndarray
    """RGB, at the width that was asked for."""
    sound: np.ndarray | None

    def flashes(self):
        white = self.frames.mean(axis=(1, 2, 3)) > 215
        return np.flatnonzero(white & ~np.roll(white, 1)) / self.fps

    def beeps(self):
        loud = np.flatnonzero(np.abs(self.sound) > 0.15)
        return loud[np.diff(loud, prepend=-RATE) > RATE // 4] / RATE


def watch(path, width=160):
    """Also checks that a phone would play it."""
    raw = path.read_bytes()
    assert raw.index(b"moov") < raw.index(b"mdat")
    with av.open(path) as reel:
        video = reel.streams.video[0]
        coding = video.codec_context
        assert (coding.name, coding.pix_fmt, video.sample_aspect_ratio) == ("h264", "yuv420p", 1)
        assert (coding.colorspace, coding.color_trc, coding.color_primaries) == (1, 1, 1)
        assert [stream.codec_context.name for stream in list(reel.streams)[1:]] in ([], ["aac"])
        size_wh = coding.width, coding.height
        height = round(width * size_wh[1] / size_wh[0])
        frames, samples = [], []
        for frame in reel.decode():
            if isinstance(frame, av.VideoFrame):
                frames.append(
                    frame.to_ndarray(
                        width=width, height=height, format="rgb24", interpolation="AREA"
                    )
                )
            else:
                samples.append(frame.to_ndarray()[0])
        sound = np.concatenate(samples) if samples else None
        return Watched(
            reel.duration / av.time_base,
            size_wh,
            float(video.average_rate),
            np.array(frames),
            sound,
        )


def difference(a, b):
    """The mean difference between two pictures, in levels."""
    return float(np.abs(a.astype(float) - b).mean())


def frame_at(source, second, like):
    with av.open(source.path) as video:
        video.seek(int(second * av.time_base))
        until = takewhile(lambda frame: frame.time < second + 1, video.decode(video=0))
        frame = min(until, key=lambda frame: abs(frame.time - second))
        picture = np.rot90(frame.to_ndarray(format="rgb24"), frame.rotation // 90)
    left, top, right, bottom = np.int_(
        np.multiply(source.crop or (0, 0, 1, 1), picture.shape[1::-1] * 2)
    )
    picture = picture[top:bottom, left:right]
    return av.VideoFrame.from_ndarray(np.ascontiguousarray(picture)).to_ndarray(
        width=like.shape[1], height=like.shape[0], interpolation="AREA"
    )
