"""Finds out what a file really holds, and refuses one that is no video."""

import io
import re
import threading
from contextlib import suppress
from dataclasses import replace
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

import av
import av.logging
import numpy as np
from av.container import InputContainer
from av.stream import Disposition
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from matchreel.domain import limits
from matchreel.domain.errors import CrashError, LimitError, VideoError
from matchreel.domain.heading import one_line
from matchreel.domain.source import Source
from matchreel.video import inspection
from matchreel.video.ffmpeg import MACHINE_FAULTS, open_container
from matchreel.video.fingerprint import fingerprint

# Codes of ITU-T H.273, with the names that FFmpeg's filters take.
HDR_TRANSFERS = {16: "smpte2084", 18: "arib-std-b67"}
COLOUR_MATRICES = {1: "bt709", 5: "bt601", 6: "bt601", 9: "bt2020"}
HD_LINES = 720
"""Players take an untagged picture for BT.709 from this size up, and BT.601 below it."""
INDEXED_FORMATS = {"mov", "matroska"}
TAIL_SECONDS = 15.0
"""How much of a file's end is read to see that it is there."""
CUT_OFF_SECONDS = 1.0
"""Whole files declare their length to within this."""
FADE_SECONDS = 0.5
"""The key frame before a time will do as its sample, unless it is the black of a fade-in."""
USUAL_FPS = 30.0
THUMBNAIL_WH = (64, 36)
RAW_360_SUFFIXES = {".insv", ".360", ".osv"}
RAW_360 = "{} is raw 360 video, so export a flat video from the camera's app and send that."
BENT_360 = "{} is 360 video and will look bent, so export a flat video from the camera's app."
SPLICE_SAMPLES, SPLICE_BYTES = 24, 2**20
STREAM_CLOCK_SECONDS = 2**33 / 90_000
"""After this long a transport stream's clock starts again from 0, also in a sound file."""
REORDERING_SECONDS = 1.5
LEAP = 30
"""No bit rate varies this much, so a step this many times the usual one is a jump."""

_logging = threading.Lock()


def probe(path: Path) -> Source:
    """Describes one file, reading little more than its first frame and its last packets."""
    if path.suffix.casefold() in RAW_360_SUFFIXES:
        raise VideoError(RAW_360.format(path.name))
    try:
        with open_container(path) as container:
            return _described(container, path)
    except (av.FFmpegError, OSError, StopIteration) as error:
        if isinstance(error, PermissionError):
            raise VideoError(f"I am not allowed to read {path.name}.") from error
        if not isinstance(error, av.FFmpegError) and getattr(error, "errno", 0) in MACHINE_FAULTS:
            raise CrashError(f"{path.name} can no longer be read, so check the file.") from error
        raise VideoError(
            f"{path.name} is not a video that I can read; if it was cut off while recording or "
            "copying, try the original file."
        ) from error


def _described(container: InputContainer, path: Path) -> Source:
    video = _picture_track(container, path)
    first_timestamp = (container.start_time or 0) / av.time_base
    if container.format.name == "mpegts" and _is_spliced(path):
        raise VideoError(
            f"{path.name} is several recordings joined end to end, so send them one by one."
        )
    declared = _declared_seconds(container, video, first_timestamp)
    limits.check_match_size(seconds=declared, what=path.name)

    frame = next(inspection.decode_from(container, video))
    picture_end, file_end = _readable_ends(container, video, first_timestamp, declared)
    if picture_end < limits.SHORTEST_SECONDS:
        raise VideoError(f"{path.name} holds less than a second of video, so send a longer one.")

    untagged_matrix = "bt709" if min(frame.width, frame.height) >= HD_LINES else "bt601"
    fps = _frame_rate(video, frame.interlaced_frame)
    source = Source(
        path=path,
        number=0,
        fingerprint=fingerprint(path),
        seconds=picture_end,
        missing_seconds=declared - file_end if declared - file_end > CUT_OFF_SECONDS else 0.0,
        first_timestamp=first_timestamp,
        size_wh=(frame.width, frame.height),
        fps=fps,
        video_track=video.index,
        sound_track=None,
        colour_matrix=COLOUR_MATRICES.get(frame.colorspace, untagged_matrix),
        hdr_transfer=HDR_TRANSFERS.get(frame.color_trc),
        interlaced=frame.interlaced_frame,
        indexed=container.format.name.split(",")[0] in INDEXED_FORMATS,
        recorded_at=_recorded_at(container),
        size_bytes=path.stat().st_size,
        timecode=_timecode(container, fps),
        thumbnail=frame.reformat(*THUMBNAIL_WH, "gray", interpolation="AREA")
        .to_ndarray()
        .tobytes(),
    )
    times = [first_timestamp + share * picture_end for share in inspection.SHARES]
    return _with_sound(_with_picture(source, container, frame, times), container, times)


def _with_picture(
    source: Source, container: InputContainer, first: VideoFrame, times: list[float]
) -> Source:
    """With the size that the picture is shown at. One that changes shape takes its widest."""
    (video,) = (track for track in container.streams.video if track.index == source.video_track)
    about, frames = _side_data(container, video.index), [first]
    hidden = re.search(r"frame cropping: (\d+)/(\d+)/(\d+)/(\d+)", about)
    margins = list(map(int, hidden.groups())) if hidden else [0, 0, 0, 0]
    opening = inspection.upright_grey(first, margins)
    for time in times if inspection.has_dark_sides(opening) else [times[len(times) // 2]]:
        earliest = min(time, source.first_timestamp + FADE_SECONDS)
        decoded = inspection.decode_from(container, video, time)
        frames += islice((frame for frame in decoded if (frame.time or 0) >= earliest), 1)
    greys = [opening, *(inspection.upright_grey(frame, margins) for frame in frames[1:])]
    height, width = shape = max((grey.shape for grey in greys), key=lambda shape: shape[1])
    crop = None
    if len(frames) > 2:
        brightest = np.max([grey for grey in greys if grey.shape == shape], axis=0)
        if inspection.is_fisheye(brightest):
            raise VideoError(RAW_360.format(source.path.name))
        crop = inspection.between_bars(brightest)
    left, top, right, bottom = crop or (0, 0, 1, 1)
    turns = len({grey.shape for grey in greys}) > 1
    stretch = float(video.sample_aspect_ratio or 1)
    across, down = (1, stretch) if round(first.rotation / 90) % 2 else (stretch, 1)
    return replace(
        source,
        size_wh=(round(width * across * (right - left)), round(height * down * (bottom - top))),
        crop=crop,
        turns=turns,
        corrected=bool(crop or any(margins) or turns),
        warnings=(BENT_360.format(one_line(source.path.name)),) if "equirect" in about else (),
    )


def _with_sound(source: Source, container: InputContainer, times: list[float]) -> Source:
    # An iPhone's spatial track has no decoder here, and so no codec context.
    tracks = [track for track in container.streams.audio if track.codec_context and track.rate]
    if not tracks:
        return source
    track, inverted = inspection.choose_sound(container, tracks, times)
    name, later = one_line(source.path.name), track is not tracks[0]
    warnings = {
        f"The first sound track of {name} is silent, so I used a later one.": later,
        f"The two sound channels of {name} cancel each other, so I turned one over.": inverted,
    }
    return replace(
        source,
        sound_track=track.index,
        inverted_sound=inverted,
        corrected=source.corrected or later or inverted,
        warnings=(*source.warnings, *(text for text, applies in warnings.items() if applies)),
    )


def _picture_track(container: InputContainer, path: Path) -> VideoStream:
    """The largest moving picture: cameras add previews, and songs add cover art."""
    tracks = [
        track
        for track in container.streams.video
        if track.codec_context and Disposition.attached_pic not in track.disposition
    ]
    if not tracks:
        raise VideoError(f"{path.name} has no picture that I can read, so send the video itself.")
    video = max(tracks, key=lambda track: track.width * track.height)
    lenses = [track for track in tracks if (track.width, track.height) == (video.width,) * 2]
    if len(lenses) == 2:
        raise VideoError(RAW_360.format(path.name))
    short, long = sorted((video.width, video.height))
    if long > limits.PICTURE_WH[0] or short > limits.PICTURE_WH[1]:
        raise LimitError(f"{path.name} is over the limit of 8K, so export it at a smaller size.")
    return video


def _side_data(container: InputContainer, track: int) -> str:
    """What the container says of a track, such as its crop. PyAV has that only as log lines."""
    with _logging:
        av.logging.set_level(av.logging.INFO)
        try:
            about: str = container.dumps_format()  # type: ignore[attr-defined]
        finally:
            av.logging.set_level(None)
    return about.partition(f"Stream #0:{track}")[2].partition("Stream #")[0].casefold()


def _is_spliced(path: Path) -> bool:
    """Whether a transport stream was made by joining files, so that its clock jumps."""
    size, times = path.stat().st_size, []
    with path.open("rb") as file:
        for index in range(SPLICE_SAMPLES):
            file.seek(size * index // SPLICE_SAMPLES)
            sample = io.BytesIO(file.read(min(SPLICE_BYTES, size // SPLICE_SAMPLES)))
            with suppress(av.FFmpegError, StopIteration), av.open(sample, "r", "mpegts") as stream:
                times.append(next(p.pts for p in stream.demux() if p.pts is not None) / 90_000)
    steps = (np.diff(times) + REORDERING_SECONDS) % STREAM_CLOCK_SECONDS  # a step back is huge
    return len(steps) > 1 and bool(steps.max() > LEAP * np.median(steps))


def _declared_seconds(container: InputContainer, video: VideoStream, start: float) -> float:
    seconds = (container.duration or 0) / av.time_base
    if container.format.name == "avi" and video.time_base:
        # FFmpeg shrinks a cut-off AVI's duration to fit; the frame count keeps the promise.
        return max(seconds, float(video.frames * video.time_base))
    # Matroska and FLV declare where they end, not how long they are.
    return seconds - start if container.format.name.startswith(("matroska", "flv")) else seconds


def _readable_ends(
    container: InputContainer, video: VideoStream, start: float, declared: float
) -> tuple[float, float]:
    """Where the picture's packets end, and where those of any track do."""
    ends: dict[int, float] = {}
    for begin in (max(0.0, declared - TAIL_SECONDS), 0.0):
        with suppress(av.FFmpegError, IndexError):  # damage can pass for a track that PyAV lacks
            container.seek(int((start + begin) * av.time_base))
            for packet in container.demux():
                stamp = packet.dts if packet.pts is None else packet.pts
                if stamp is not None and packet.time_base and not packet.is_corrupt:
                    end = float((stamp + (packet.duration or 0)) * packet.time_base) - start
                    ends[packet.stream.index] = max(end, ends.get(packet.stream.index, 0.0))
        if video.index in ends:
            break
    picture_end = ends.get(video.index, 0.0)
    # A trimmed MP4 keeps packets past its end, which players hide.
    trimmed = declared and container.format.name.startswith("mov")
    return min(picture_end, declared) if trimmed else picture_end, max(ends.values(), default=0.0)


def _frame_rate(video: VideoStream, interlaced: bool) -> float:
    fps = float(video.average_rate or video.guessed_rate or USUAL_FPS)
    return fps / 2 if interlaced and fps > USUAL_FPS else fps  # some files count fields


def _timecode(container: InputContainer, fps: float) -> float | None:
    for tags in (container.metadata, *(track.metadata for track in container.streams)):
        if found := re.fullmatch(r"(\d+):(\d+):(\d+)\D(\d+)", tags.get("timecode", "")):
            return float(np.dot(list(map(int, found.groups())), (3600, 60, 1, 1 / fps)))
    return None


def _recorded_at(container: InputContainer) -> datetime | None:
    tags = container.metadata
    text = tags.get("com.apple.quicktime.creationdate") or tags.get("creation_time", "")
    try:
        return datetime.fromisoformat(text).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
