"""A video that has come whole is kept, is told from its copies, and is never quietly skipped."""

import os
import shutil
from pathlib import Path

import pytest
from sqlalchemy import update

import matchreel
from matchreel.club.videos import NewVideo
from matchreel.doctor import CHECKS
from matchreel.domain import limits
from matchreel.domain.errors import LimitError, SetupError, VideoError
from matchreel.library.tables import VideoRow
from matchreel.library.videos import outside_source, stored_path
from matchreel.video.fingerprint import fingerprint
from simulation.film import ffmpeg
from simulation.stocked_library import add_match, add_reel, order_reel, receive, run_job


@pytest.fixture
def twins(clip, tmp_path):
    """Two files of one size that differ only between the bytes that a fingerprint samples."""
    padding, paths = 24 * 2**20, [tmp_path / "unedited.mp4", tmp_path / "edited.mp4"]
    content = bytearray(clip.read_bytes() + (padding + 8).to_bytes(4) + b"free" + bytes(padding))
    paths[0].write_bytes(content)
    content[len(content) * 37 // 100] = 1
    paths[1].write_bytes(content)
    assert fingerprint(paths[0]) == fingerprint(paths[1])
    return paths


def test_an_edited_copy_is_not_taken_for_the_original(library, parent, twins):
    videos = [add_match(library, parent, path).videos[0] for path in twins]
    for video, path in zip(videos, twins, strict=True):
        assert stored_path(library, video.fingerprint).read_bytes() == path.read_bytes()
        assert outside_source(library, path).fingerprint == video.fingerprint


def test_the_command_line_tells_them_apart_too(twins):
    matchreel.summarize(twins[:1], "add 0:03")
    added = [len(matchreel.find_plays([path]).plays) for path in twins]
    assert added[0] != added[1]


def test_the_same_file_is_stored_and_analysed_once(library, parent, clip, tmp_path):
    add_match(library, parent, clip)
    measured = {path: path.stat().st_mtime_ns for path in library.home.rglob("*+*.npz")}
    add_match(library, parent, shutil.copy(clip, tmp_path / "again.mp4"))
    assert measured == {path: path.stat().st_mtime_ns for path in library.home.rglob("*+*.npz")}
    assert len(list(library.home.glob("videos/*/*"))) == 1


@pytest.mark.parametrize("moved", [False, True])
def test_a_kill_while_a_video_is_stored_loses_nothing(
    moved, library, club, parent, clip, monkeypatch
):
    (job,), move = receive(library, parent, clip).coming, Path.replace

    def killed(source, target):
        if moved:
            move(source, target)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", killed)
        with pytest.raises(KeyboardInterrupt):
            run_job(library, job.id)
    run_job(library, job.id)
    (stored,) = [*library.home.glob("videos/*/*"), *library.home.glob("incoming/*")]
    assert stored.read_bytes() == clip.read_bytes()
    assert club.videos.of_job(job.id).job.state == "done"


def test_a_reel_says_which_half_it_lacks(library, club, parent, clip, tmp_path):
    (broken := tmp_path / "second half.mp4").write_text("not a video")
    match = receive(library, parent, clip, broken)
    run_job(library, match.coming[0].id)
    with pytest.raises(VideoError) as refusal:
        run_job(library, match.coming[1].id)
    club.jobs.fail(match.coming[1].id, str(refusal.value))
    warnings = add_reel(library, parent, match, "5s").outcome.warnings
    assert warnings[0].startswith("This reel lacks second half.mp4. second half.mp4 is not a video")


def test_a_cut_off_video_is_named_on_its_match_and_its_reel(library, parent, clip, tmp_path):
    ffmpeg("-i", clip, "-c", "copy", "-movflags", "faststart", cut := tmp_path / "cut.mp4")
    os.truncate(cut, cut.stat().st_size // 2)
    match = add_match(library, parent, cut)
    (warning,) = match.videos[0].warnings
    assert "cut.mp4 is cut off" in warning
    assert warning in add_reel(library, parent, match, "3s").outcome.warnings


@pytest.mark.parametrize("harm", [os.unlink, lambda path: os.truncate(path, 20_000)])
def test_a_missing_or_damaged_video_is_refused_until_it_is_sent_again(
    harm, library, club, parent, halves
):
    match = add_match(library, parent, *halves)
    harm(stored_path(library, match.videos[0].fingerprint))
    assert "first.mp4 is missing" in club.matches.get(match.id).videos[0].job.problem
    with pytest.raises(SetupError, match=r"1 of 2 are missing.*first\.mp4"):
        CHECKS["Videos"](library)
    with pytest.raises(VideoError, match=r"first\.mp4 is missing"):
        run_job(library, order_reel(library, parent, match, "1 min").id)

    assert add_match(library, parent, halves[0]).id == match.id
    assert CHECKS["Videos"](library) == "2 in the library."
    assert add_reel(library, parent, match, "2 min, plain").outcome.seconds == pytest.approx(
        12, abs=0.2
    )


@pytest.mark.parametrize("giving_up", ["cancel all", "cancel the upload", "add another"])
def test_giving_up_on_sending_a_missing_video_again_deletes_nothing(
    giving_up, library, club, parent, halves
):
    match = add_match(library, parent, halves[0])
    reel, (video,) = add_reel(library, parent, match, "5s"), match.videos
    stored_path(library, video.fingerprint).unlink()
    with library.session() as session:
        origin = session.get_one(VideoRow, video.id).origin
    club.videos.add(parent, [NewVideo("again", origin)], match.id)
    if giving_up == "cancel all":
        club.jobs.cancel_all(parent)
    elif giving_up == "cancel the upload":
        club.uploads.cancel(*club.uploads.arriving())
    else:
        club.jobs.fail(video.job.id, "It did not come.")
        receive(library, parent, halves[1], match_id=match.id)
    assert club.reels.get(reel.id).video.is_file()
    assert club.matches.get(match.id).videos[0].job.failed
    with pytest.raises(SetupError, match="are missing"):
        CHECKS["Videos"](library)


@pytest.mark.parametrize("clutter", [".DS_Store", "._clip.mp4", "Thumbs.db", "desktop.ini"])
def test_what_a_file_manager_leaves_beside_a_video_is_passed_over(clutter, library, parent, clip):
    fingerprint = add_match(library, parent, clip).videos[0].fingerprint
    (library.video_folder(fingerprint) / clutter).write_bytes(bytes(2 * clip.stat().st_size))
    assert stored_path(library, fingerprint).name == clip.name


def test_joining_two_matches_keeps_to_the_limit_on_one(library, club, parent, halves):
    first, second = (add_match(library, parent, half) for half in halves)
    with library.session() as session:
        session.execute(update(VideoRow).values(seconds=0.6 * limits.MATCH_SECONDS))
    with pytest.raises(LimitError, match="4 hours"):
        club.matches.merge(second.id, first.id)
    assert len(club.matches.all()) == 2


def test_a_video_that_waits_says_its_place_in_the_queue(library, club, parent, halves):
    jobs = receive(library, parent, *halves).coming
    first, second = club.jobs.find([job.id for job in jobs])
    assert "queue" not in first.activity
    assert "number 2 in the queue" in second.activity
