"""Finds out what a file really holds, and refuses one that is no video."""

from collections.abc import Iterator
from contextlib import suppress
from datetime import UTC, datetime
from itertools import islice
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Disposition
from av.video.frame import VideoFrame
from av.video.stream import VideoStream

from matchreel.domain import limits
from matchreel.domain.errors import LimitError, VideoError
from matchreel.domain.source import Source
from matchreel.video.ffmpeg import opened
from matchreel.video.fingerprint import fingerprint
from matchreel.video.splices import is_spliced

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
DAMAGED_PACKETS = 1000
"""How far into a file a first whole frame is looked for."""
USUAL_FPS = 30.0


def probe(path: Path, number: int = 0) -> Source:
    """Describes one file, reading little more than its first frame and its last packets."""
    try:
        with opened(path) as container:
            return _described(container, path, number)
    except (av.FFmpegError, OSError, StopIteration) as error:
        if isinstance(error, PermissionError):
            raise VideoError(f"I am not allowed to read {path.name}.") from error
        raise VideoError(
            f"{path.name} is not a video that I can read; if it was cut off while recording or "
            "copying, try the original file."
        ) from error


def _described(container: InputContainer, path: Path, number: int) -> Source:
    video = _picture_track(container, path)
    first_timestamp = (container.start_time or 0) / av.time_base
    if container.format.name == "mpegts" and is_spliced(path):
        raise VideoError(
            f"{path.name} is several recordings joined end to end, so send them one by one."
        )
    declared = _declared_seconds(container, video, first_timestamp)
    if declared > limits.MATCH_SECONDS + CUT_OFF_SECONDS:
        raise LimitError(f"{path.name} is over the limit of 4 hours a match, so send a part of it.")

    frame = next(_decodable_frames(container, video))
    width, height = round(frame.width * (video.sample_aspect_ratio or 1)), frame.height
    picture_end, file_end = _readable_ends(container, video, first_timestamp, declared)
    if picture_end < limits.SHORTEST_SECONDS:
        raise VideoError(f"{path.name} holds less than a second of video, so send a longer one.")

    untagged_matrix = "bt709" if min(width, height) >= HD_LINES else "bt601"
    # An iPhone's spatial track has no decoder here, and so no codec context.
    sound = next((s for s in container.streams.audio if s.codec_context and s.sample_rate), None)
    return Source(
        path=path,
        number=number,
        fingerprint=fingerprint(path),
        seconds=picture_end,
        missing_seconds=declared - file_end if declared - file_end > CUT_OFF_SECONDS else 0.0,
        first_timestamp=first_timestamp,
        size_wh=(height, width) if round(frame.rotation / 90) % 2 else (width, height),
        fps=_frame_rate(video, frame.interlaced_frame),
        video_track=video.index,
        sound_track=sound.index if sound else None,
        colour_matrix=COLOUR_MATRICES.get(frame.colorspace, untagged_matrix),
        hdr_transfer=HDR_TRANSFERS.get(frame.color_trc),
        interlaced=frame.interlaced_frame,
        indexed=container.format.name.split(",")[0] in INDEXED_FORMATS,
        recorded_at=_recorded_at(container),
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
    short, long = sorted((video.width, video.height))
    if long > limits.PICTURE_WH[0] or short > limits.PICTURE_WH[1]:
        raise LimitError(f"{path.name} is over the limit of 8K, so export it at a smaller size.")
    return video


def _decodable_frames(container: InputContainer, video: VideoStream) -> Iterator[VideoFrame]:
    for packet in islice(container.demux(video), DAMAGED_PACKETS):
        with suppress(av.InvalidDataError):
            yield from video.decode(packet)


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
        with suppress(av.FFmpegError):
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


def _recorded_at(container: InputContainer) -> datetime | None:
    tags = container.metadata
    text = tags.get("com.apple.quicktime.creationdate") or tags.get("creation_time", "")
    try:
        return datetime.fromisoformat(text).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
