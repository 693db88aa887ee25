"""A video that is read as the wrong sport says so, and one that is read as its own does not."""

import pytest

import matchreel
from simulation.shared import SHARED, settings_for
from simulation.tennis import tennis_film
from tests.bot.test_bot import clips_of
from tests.conftest import needs_shared


@needs_shared
@pytest.mark.slow
@pytest.mark.parametrize(
    ("clip", "sport", "suggested"),
    [
        ("more/tennis/atp_clay_rally", "soccer", "tennis"),
        ("more/tennis/atp_clay_rally", "tennis", None),
        ("more/soccer/am_phone_kids_goal", "tennis", "soccer"),
        ("more/soccer/am_phone_kids_goal", "soccer", None),
    ],
)
def test_a_real_clip(clip, sport, suggested, exported):
    settings = settings_for("yolo", exported)
    match = matchreel.find_plays([SHARED / f"footage/{clip}.mp4"], sport=sport, settings=settings)
    questions = [warning for warning in match.warnings if "looks more like" in warning]
    assert [question.split('"')[1] for question in questions] == [suggested] * bool(suggested)


def test_one_word_switches_the_sport(served, tmp_path):
    rallies = tennis_film(video := tmp_path / "final.mp4")
    parent = served.start().owner
    parent.says(f"{served.site.link('final.mp4', video.read_bytes())} 30s")
    parent.hears("This looks more like tennis than soccer")
    parent.says("tennis")
    reel = parent.gets_a_reel()
    assert len(clips_of(reel)) == len(rallies)
    assert "looks more like" not in reel.text
