"""Finds the frames that need no decoding when only a few a second are wanted.

Nothing after an IDR key frame refers to anything before it. So the frames between the last wanted
one and that key frame can be skipped, and the wanted ones come out the same to the bit.
"""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import takewhile

import av
from av.container import InputContainer

from matchreel.domain.source import Source
from matchreel.video.ffmpeg import open_container

Span = tuple[int, int]
"""Where the first and the last packet of a run lie in the file."""
IDR_HEADERS = {"h264": {0x25, 0x45, 0x65}, "hevc": {0x26, 0x28}}
"""The first byte of such a frame's NAL unit. Other key frames may lean on earlier frames."""
ROUNDING_SECONDS = 0.001


def skipping_options(source: Source, first: float, count: int, fps: float) -> list[str]:
    """FFmpeg's input options, for wanted instants from the file's own timestamp `first` on."""
    if source.indexed and not source.interlaced:
        with suppress(av.FFmpegError, OSError), open_container(source.path) as container:
            if spans := list(_spans(container, source.video_track, first, count, fps)):
                return [f"-bsf:{source.video_track}", f"noise=amount=0:drop='{_in_any(spans)}'"]
    return []


def _spans(
    container: InputContainer, track: int, first: float, count: int, fps: float
) -> Iterator[Span]:
    video = container.streams[track]
    headers = IDR_HEADERS.get(video.codec_context.name)
    if not headers:
        return
    container.seek(int(first * av.time_base))
    group: list[tuple[int, float]] = []
    for packet in container.demux(video):
        if packet.pts is None or packet.pos is None:
            return
        time = float(packet.pts * packet.time_base)
        steps = math.floor((time + ROUNDING_SECONDS - first) * fps)
        if steps >= count:
            return
        if not packet.is_keyframe:
            group.append((packet.pos, time))
            continue
        if not headers.isdisjoint(_unit_headers(memoryview(packet))):
            yield from _unwanted(group, first + steps / fps + ROUNDING_SECONDS, time)
        group = []


def _unwanted(group: Sequence[tuple[int, float]], wanted: float, key: float) -> Iterator[Span]:
    """`group` has each packet's place and time, in the order of decoding."""
    places = [place for place, _ in takewhile(lambda p: wanted < p[1] < key, reversed(group))]
    if places:
        yield places[-1], places[0]


def _unit_headers(packet: memoryview) -> Iterator[int]:
    at = 0
    while at + 4 < len(packet):
        yield packet[at + 4]
        at += 4 + int.from_bytes(packet[at : at + 4])


def _in_any(spans: Sequence[Span]) -> str:
    """As a balanced tree, since FFmpeg limits the depth of an expression."""
    if half := len(spans) // 2:
        return f"({_in_any(spans[:half])}+{_in_any(spans[half:])})"
    return "between(pos,{},{})".format(*spans[0])
