"""A few taps settle the goals that the picture leaves in doubt, in the bot and on the page."""

import pytest
from playwright.sync_api import expect

from matchreel.video.probe import probe
from simulation.film import ffmpeg, sample_game
from simulation.stocked_library import add_match, add_reel, run_job
from tests.bot.test_bot import clips_of
from tests.conftest import SAMPLE


@pytest.fixture(scope="module")
def lone_goal(tmp_path_factory):
    """With no kick-off, only the cheer speaks for it."""
    (scored,), path = sample_game().times("goal"), tmp_path_factory.mktemp("goal") / "goal.mp4"
    ffmpeg("-ss", scored - 10, "-i", SAMPLE, "-t", 20, "-preset", "ultrafast", path)
    return path


@pytest.mark.slow
@pytest.mark.parametrize("scored", [True, False])
def test_an_answer_holds_for_everyones_reels(library, club, parent, lone_goal, scored):
    match = add_match(library, parent, lone_goal)
    revision = club.revise(parent, add_reel(library, parent, match, "10s"))
    (doubt,) = revision.doubts
    assert doubt.excerpt[1] + 3 < 10 < doubt.excerpt[2] - 2
    assert revision.settle(doubt.moment, scored=scored)
    assert not revision.settle(doubt.moment, scored=not scored)  # a second tap
    run_job(library, club.reels.order(parent, revision.plan()).id)

    anothers = add_reel(library, club.members.owner(), match, "12s")
    assert any("Goal for red, confirmed" in line for line in anothers.outcome.lines) == scored
    assert not any("goal" in line for line in anothers.outcome.lines)
    assert (anothers.outcome.doubts, anothers.asks_score) == (0, False)


def test_in_the_bot(served, lone_goal, tmp_path):
    parent = served.start().owner
    parent.says(f"{served.site.link('goal.mp4', lone_goal.read_bytes())} 10s")
    first = parent.gets_a_reel()
    assert "What was the score?" in first.text
    parent.taps(first, "Check 1 doubtful goal")
    question = parent.hears("Goal for red?", "sendVideo")
    (tmp_path / "preview.mp4").write_bytes(question.fields["video"])
    assert probe(tmp_path / "preview.mp4").seconds == pytest.approx(16, abs=2)
    parent.taps(question, "Yes")
    settled = parent.gets_a_reel()
    assert "Goal for red, confirmed" in clips_of(settled)[0]
    assert "What was the score?" not in settled.text
    assert not any("doubtful" in label for label in settled.buttons)

    parent.says("0-0", to=first)  # a person's word outweighs the score
    assert "Goal for red, confirmed" in clips_of(parent.gets_a_reel())[0]


def test_on_the_page(library, club, served, lone_goal, phone):
    owner = club.members.owner()
    reel = add_reel(library, owner, add_match(library, owner, lone_goal), "10s")
    phone.opens(served.start(TELEGRAM_TOKEN="").owners_link()).sees("Add a match")
    phone.opens(f"http://127.0.0.1:{served.port}/?reel={reel.id}").taps("Check 1 doubtful goal")
    phone.sees("Goal for red?")
    expect(phone.page.locator("video.mr-picture")).to_have_js_property("videoWidth", 854)
    phone.looks("doubt")
    phone.types("What was the score?", "0-0")
    phone.taps("Use the score")
    phone.no_longer_sees("Goal for red?")
    phone.taps("Undo")
    phone.taps("Yes")
    expect(phone.rows("clips")).to_contain_text("Goal for red, confirmed")
    phone.no_longer_sees("Goal for red?")
