"""From match notes to a reel of one child, in the bot and on the page."""

import time

import pytest
from playwright.sync_api import expect

from matchreel.club.messages import are_notes
from matchreel.sports.soccer import SPORT
from simulation.film import sample_game
from tests.bot.test_bot import clips_of


@pytest.mark.parametrize(
    "text",
    [
        "23' goal Mia",
        "3' corner",
        "23' Mia saves",
        "3' corner won by Mia",
        "Goals Mia 23', Zoe 41'",
        "45+2 pen saved",
        "2nd half 10 min corner",
        "12 min goal",
        "goal Mia 23",
        "kick-off at 2:15",
        "Goals: Mia 5', Zoe 31'",
        "5' first goal Mia\n9' only just wide Zoe",
    ],
)
def test_these_are_notes(text):
    assert are_notes(text, SPORT)


@pytest.mark.parametrize(
    "text",
    [
        "10 min corners",
        "2' goals first",
        "2 min attack",
        "90 goal",
        "60s of Mia",
        "2 min of Mia",
        "10 min, Mia first",
        "goal at 23:10",
        "add 23:10",
        "remove the goal at 12:05",
        "7 was Mia's goal",
        "10 min, every goal",
        "6 min of attacking play",
        "2' of Mia's goals",
        "where is Mia's goal at 23'?",
        "4 is a goal",
        "4 is a goal for blue",
        "3 was a corner, not a goal",
        "we won 3-1",
        "2 min, we won 3-1",
        "3 min defending",
        "2 min of atacks",
    ],
)
def test_these_are_requests(text):
    assert not are_notes(text, SPORT)


def test_in_the_bot(served, sample):
    parent = served.start().owner
    parent.says("0:20 shot Zoe\nlovely weather")
    assert '"lovely weather": no event' in parent.hears("the match that you send next").text
    parent.says(served.site.link("match.mp4", sample.read_bytes()))
    parent.hears("How long")

    began = time.time() - 3600
    parent.forwards("Kicked off!", began + 3)
    parent.forwards("GOAL Mia!!", began + sample_game().times("goal")[0] + 20)
    parent.hears("Understood 2 notes")
    parent.attaches("notes.csv", b"minute;event;player\r\n1;corner;Mia\r\n")
    parent.hears("1' corner, Mia")
    parent.says("40s of Mia")
    reel = parent.gets_a_reel()
    assert [clip.split(",")[0] for clip in clips_of(reel)] == ["Corner for red", "Goal for red"]
    assert "Mia" not in reel.text  # it may be forwarded with the video

    parent.says("10s of Zoe this season, with names")
    assert "Chance for blue, from the notes" in parent.gets_a_reel().text
    parent.says("/notes")
    parent.taps(parent.hears("0:20 chance, Zoe"), "Remove")
    parent.taps(parent.hears("for everyone?"), "Remove")
    parent.hears("no notes now")
    parent.says("90s of Mia")
    parent.hears("I do not know who")


def test_on_the_page(served, sample, phone, tmp_path):
    phone.opens(served.start(TELEGRAM_TOKEN="").owners_link()).picks(sample)
    phone.taps("Teams, notes and videos")
    phone.types("Type or paste them", "Mia scored")
    phone.taps("Add the notes")
    phone.sees('"Mia scored" has no time')
    (export := tmp_path / "notes.csv").write_text("minute,event,player\n1,shot,<b>Zoë</b>\n1,card,")
    phone.page.locator("[data-testid=stFileUploaderDropzoneInput]").set_input_files(export)
    phone.sees("notes.csv")
    phone.types("Type or paste them", "2' goal Mia\n<img src=x onerror=alert(1)>")
    phone.taps("Add the notes")
    phone.sees('"<img src=x onerror=alert(1)>": no event')
    phone.taps("Remove", phone.rows("noted").filter(has_text="card"))
    expect(phone.rows("noted")).to_have_count(2)
    phone.looks("notes")
    for label in ("Back", "More choices", "Mia"):
        phone.taps(label)
    phone.taps("Make my reel")
    phone.sees("only Mia's plays")
    assert 10 <= phone.plays() <= 25
    expect(phone.rows("shown")).to_have_count(1)
    expect(phone.rows("shown")).to_contain_text("Goal for red, from the notes")
