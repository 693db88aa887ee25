"""Tennis and American football, each from a video to a reel in the bot and on the page."""

import pytest
from playwright.sync_api import expect

from matchreel.domain.errors import RequestError
from matchreel.sports import sport_in, sport_named
from simulation.gridiron import sample_film
from simulation.tennis import tennis_film
from tests.bot.test_bot import clips_of, played


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("Tennis, 2 min", "tennis"),
        ("it's American-football!", "american-football"),
        ("soccer 60s", "soccer"),
        ("football, 60s", None),
    ],
)
def test_a_message_names_its_sport(text, name):
    assert sport_in(text) == (name and sport_named(name))
    with pytest.raises(RequestError, match="Please name one"):
        sport_in(f"{text}: tennis or soccer")


def test_tennis(served, phone, tmp_path):
    rallies = tennis_film(video := tmp_path / "final.mp4")
    parent = served.start().owner
    parent.says(served.site.link("final.mp4", video.read_bytes()))
    parent.taps(parent.hears("How long"), "Sport: Soccer")
    parent.taps(parent.hears("Which sport"), "Tennis")
    parent.taps(parent.hears("Tennis. How long"), "30 s")
    parent.taps(parent.hears("What should come first"), "All the points")
    reel = parent.gets_a_reel()
    assert len(clips_of(reel)) == len(rallies)
    assert played(reel, tmp_path).sound.any()
    parent.says("only net play, Mia is in white")
    (point,) = clips_of(parent.gets_a_reel())
    assert point.startswith("Mia serves and comes to the net")

    phone.opens(served.owners_link())
    phone.picks(video)
    phone.sees("\u00b7 Tennis")  # it is remembered
    phone.types("Anything special?", "15s, longest rallies first")
    phone.taps("Make my reel")
    assert 13 <= phone.plays() <= 15.1
    expect(phone.rows("shown")).to_contain_text(f"about {len(rallies[1].hits)} shots")
    phone.looks("tennis")


def test_american_football(served, phone, tmp_path):
    sample_film(video := tmp_path / "game.mp4")
    phone.opens(served.start().owners_link())
    phone.picks(video)
    phone.taps("Teams, notes and videos")
    phone.taps("American football")
    phone.sees("American football, for this match")
    phone.taps("Back")
    phone.types("Anything special?", "only long passes, then sacks")
    phone.taps("Make my reel")
    phone.plays()
    expect(phone.rows("shown")).to_contain_text(["Long pass", "Sack"])
    phone.looks("american-football")

    parent = served.owner
    parent.says(f"{served.site.link('game.mp4', video.read_bytes())} 20s, long runs first")
    reel = parent.gets_a_reel()  # as the sport that was tapped on the page
    assert any(clip.startswith("Long run") for clip in clips_of(reel))
    parent.says("only punts")
    parent.gets_a_reel()
    parent.says("1 is a kickoff, only kicks")
    assert clips_of(parent.gets_a_reel())[0].startswith("Kickoff, confirmed")
