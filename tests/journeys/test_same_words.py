"""The same words mean the same on the command line, in the bot and on the page."""

import re

import pytest

from simulation.stocked_library import add_match
from tests.command import run_matchreel

CONVERSATION = [
    ("Summarize 6s, atacks first please", "6 s, attacks first"),
    ("vertical", "6 s, attacks first, vertical"),
    ("no sound", "6 s, attacks first, vertical, no sound"),
    ("4 seconds", "4 s"),
    ("longer", "6 s"),
    ("5s of Zelda", None),
    ("5s this season", "5 s, the whole season"),
]
REFUSAL = 'I do not know who "Zelda" is'


@pytest.fixture
def match(library, club, clip):
    return add_match(library, club.members.owner(), clip)


@pytest.mark.slow
def test_on_the_command_line(match, clip, tmp_path):
    for typed, meaning in CONVERSATION:
        result = run_matchreel("summarize", clip, "--ask", typed, "--cuts", tmp_path / "cuts.json")
        assert (
            f"Understood: {meaning}.\n" if meaning else REFUSAL
        ) in result.stdout + result.stderr


def test_in_the_bot(match, served):
    parent = served.start().owner
    parent.says("/matches")
    parent.taps(parent.hears("Which match"), "clip")
    parent.hears("how long")
    for typed, meaning in CONVERSATION:
        parent.says(typed)
        parent.hears(f"Understood: {meaning}.\nDone." if meaning else REFUSAL)


def test_on_the_page(match, served, phone):
    phone.opens(served.start(TELEGRAM_TOKEN="").owners_link()).sees("Add a match")
    for typed, meaning in CONVERSATION:
        phone.opens(f"http://127.0.0.1:{served.port}/?match={match.id}")
        phone.types("Anything special?", typed)
        phone.taps("Make my reel")
        if meaning:
            phone.plays(past=0)
        phone.sees(re.compile(f"^Asked for: {meaning}$") if meaning else REFUSAL)
