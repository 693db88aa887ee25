import pytest

from matchreel.club.reels import Plan
from matchreel.club.videos import NewVideo
from matchreel.domain.errors import NotAllowedError, RequestError
from simulation.stocked_library import add_reel, order_reel, receive, run_job
from tests.conftest import on_both_databases

pytestmark = on_both_databases


def test_a_job_that_is_added_again_is_the_same_job(library, club, parent):
    link = NewVideo.link("https://example.org/a", "job")
    (video,) = club.videos.add(parent, [link], None)
    assert club.videos.add(parent, [link], None) == [video]
    for _ in range(2):
        order_reel(library, parent, club.matches.get(video.match_id), "5s", reel_id="reel")
    assert [job.id for job in club.jobs.open(parent)] == ["job", "reel"]


def test_a_members_jobs_are_limited_and_a_match_counts_once(library, club, parent):
    clips = [NewVideo.link(f"https://example.org/{n}", f"clip{n}") for n in range(9)]
    match = club.matches.get(club.videos.add(parent, clips, None)[0].match_id)
    reels = [order_reel(library, parent, match, f"{seconds}s") for seconds in range(5, 9)]
    with pytest.raises(NotAllowedError, match="5 jobs"):
        club.reels.order(parent, Plan((match.id,), reels[0].order))
    assert [job.ahead for job in club.jobs.find(["clip0", "clip3"])] == [0, 3]


def test_cancelling_spares_what_someone_else_waits_for_and_keeps_a_whole_video(
    library, club, parent, clip
):
    match, other = receive(library, parent, clip), club.members.admit(2, "Another parent")
    own, _ = (order_reel(library, member, match, "5s") for member in (parent, other))
    assert [job.id for job in club.jobs.cancel_all(parent)] == [own.id]
    club.jobs.cancel_all(other)
    (stopped,) = club.jobs.cancel_all(parent)
    assert "I have kept it" in club.jobs.find([stopped.id])[0].problem

    assert club.jobs.retry(other, stopped.id) == [stopped.id]
    run_job(library, stopped.id)
    assert add_reel(library, other, match, "5s").playable


def test_a_file_that_never_came_cannot_be_tried_again_but_can_be_sent_again(club, parent):
    (video,) = club.videos.add(parent, [NewVideo("first", "telegram:a", "a.mp4")], None)
    club.jobs.fail("first", "Telegram did not give me the file.")
    with pytest.raises(RequestError, match="send it again"):
        club.jobs.retry(parent, "first")
    (again,) = club.videos.add(parent, [NewVideo("second", "telegram:a", "a.mp4")], video.match_id)
    assert (again.id, again.job.receiving) == (video.id, True)
