"""Finds the frames that need no decoding when only a few a second are wanted.

Nothing that is shown after a clean key frame refers to anything before it. So the frames between
the last wanted one and that key frame can be skipped, and the wanted ones are the same to the bit.
"""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import takewhile

import av

from matchreel.domain.source import Source
from matchreel.video.ffmpeg import open_container, sum_of

Span = tuple[int, int]
"""Where the first and the last packet of a run lie in the file."""
CLEAN_HEADERS = {"h264": {0x25, 0x45, 0x65}, "hevc": {0x26, 0x28, 0x2A}}
"""The first byte of such a frame's NAL unit: IDR, or HEVC's CRA. Other key frames may lean on
earlier frames."""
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
        tick = float(video.time_base or 0)
        container.seek(int(first * av.time_base))
        for packet in container.demux(video) if headers else ():
            if packet.pts is None or packet.pos is None:
                break
            if packet.dts is not None and packet.dts * tick > last:
                break
            clean = packet.is_keyframe and not headers.isdisjoint(_unit_headers(memoryview(packet)))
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


def _unit_headers(packet: memoryview) -> Iterator[int]:
    at = 0
    while at + 4 < len(packet):
        yield packet[at + 4]
        at += 4 + int.from_bytes(packet[at : at + 4])
