"""Finds the frames that need no decoding when only a few a second are wanted.

Nothing that is shown after a clean key frame refers to anything before it. So the frames between
the last wanted one and that key frame can be skipped, and the wanted ones are the same to the bit.
"""

import re
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from itertools import takewhile

import av

from matchreel.domain.source import Source
from matchreel.video.ffmpeg import open_container, picture_headers, sum_of

Span = tuple[int, int]
"""Where the first and the last packet of a run lie in the file."""
CLEAN_HEADERS = {"h264": {0x25, 0x45, 0x65}, "hevc": {0x26, 0x28}}
"""The first byte of an IDR frame's NAL unit. Other key frames may lean on earlier frames."""
OPEN_HEADER, COUNTS_A_FRAME = 0x2A, 4
"""HEVC's CRA frames are clean too, but the count that orders frames runs on through them. A jump
of half its range would be taken for one backwards, and an encoder may count in twos."""
ROUNDING_SECONDS = 0.001


@dataclass(frozen=True)
class Packet:
    place: int
    time: float
    """The file's own timestamp."""
    is_clean_key: bool


def packets_between(source: Source, first: float, last: float) -> list[Packet]:
    """In the order of decoding, from the key frame before `first`. Empty if none can be skipped."""
    packets: list[Packet] = []
    if not source.indexed or source.interlaced:
        return packets
    with suppress(av.FFmpegError, OSError), open_container(source.path) as container:
        video = container.streams[source.video_track]
        headers = CLEAN_HEADERS.get(video.codec_context.name, set())
        tick, last_key = float(video.time_base or 0), 0
        container.seek(int(first * av.time_base))
        for packet in container.demux(video) if headers else ():
            if packet.pts is None or packet.pos is None:
                break
            if packet.dts is not None and packet.dts * tick > last:
                break
            units = set(_unit_headers(memoryview(packet))) if packet.is_keyframe else set()
            clean = bool(units & headers)
            if OPEN_HEADER in units and video.codec_context.name == "hevc":
                clean = COUNTS_A_FRAME * (len(packets) - last_key) <= _order_range(source)
            last_key = len(packets) if packet.is_keyframe else last_key
            packets.append(Packet(packet.pos, packet.pts * tick, clean))
    return packets


def skipping_options(source: Source, instants: Sequence[float]) -> list[str]:
    """FFmpeg's input options, when only the last frame at or before each timestamp is wanted."""
    spans = _spans(packets_between(source, instants[0], instants[-1]), instants)
    if tests := [f"between(pos,{first},{last})" for first, last in spans]:
        return [f"-bsf:{source.video_track}", f"noise=amount=0:drop='{sum_of(tests)}'"]
    return []


def _spans(packets: Sequence[Packet], instants: Sequence[float]) -> Iterator[Span]:
    keys = [index for index, packet in enumerate(packets) if packet.is_clean_key]
    for previous, index in zip([0, *keys], keys, strict=False):
        key = packets[index].time
        if not (earlier := bisect_left(instants, key + ROUNDING_SECONDS)):
            continue
        wanted = instants[earlier - 1] + ROUNDING_SECONDS
        before = _between(wanted, key, packets[previous:index][:0:-1])[::-1]
        # Some frames that are shown before a key frame come after it, and refer to both sides.
        leading = _between(-float("inf"), key, packets[index + 1 :])
        if all(packet.time > wanted for packet in leading):
            yield from ((run[0].place, run[-1].place) for run in (before, leading) if run)


def _between(after: float, before: float, packets: Sequence[Packet]) -> list[Packet]:
    return list(takewhile(lambda packet: after < packet.time < before, packets))


@lru_cache(8)
def _order_range(source: Source) -> int:
    bits = re.search(r"log2_max_pic_order_cnt_lsb_minus4 .* = (\d+)", picture_headers(source))
    return 16 << int(bits[1]) if bits else 0


def _unit_headers(packet: memoryview) -> Iterator[int]:
    at = 0
    while at + 4 < len(packet):
        yield packet[at + 4]
        at += 4 + int.from_bytes(packet[at : at + 4])
