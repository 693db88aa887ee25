"""A video that is read as the wrong sport says so, and one that is read as its own does not."""

import pytest
from playwright.sync_api import expect

import matchreel
from simulation.shared import SHARED, settings_for
from simulation.tennis import tennis_film
from tests.bot.test_bot import clips_of
from tests.conftest import needs_shared


def reel_behind(call):
    return call.buttons["Switch to Tennis"].split(":")[1]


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
    assert match.likelier_sport == suggested
    assert any(f'say "{suggested}"' in warning for warning in match.warnings) == bool(suggested)


def test_one_word_or_tap_switches_the_sport(served, phone, tmp_path):
    rallies = tennis_film(video := tmp_path / "final.mp4")
    parent = served.start().owner
    parent.says(f"{served.site.link('final.mp4', video.read_bytes())} 30s")
    mistaken = parent.gets_a_reel()
    assert "This looks more like tennis than soccer" in mistaken.text
    parent.says("tennis")
    reel = parent.gets_a_reel()
    assert len(clips_of(reel)) == len(rallies)
    assert "looks more like" not in reel.text
    parent.taps(mistaken, "Switch to Tennis")
    parent.hears("Understood: 30 s")

    phone.opens(served.owners_link()).sees("Add a match")
    phone.opens(f"http://127.0.0.1:{served.port}/?reel={reel_behind(mistaken)}")
    phone.taps("Switch to Tennis")
    phone.no_longer_sees("looks more like")
    expect(phone.rows("shown")).to_have_count(len(rallies))
