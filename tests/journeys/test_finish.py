"""A reel's finish is changed in words in the bot, and with switches on the page."""

import numpy as np
from playwright.sync_api import expect

from simulation.film import ffmpeg
from simulation.stocked_library import add_match, add_reel
from tests.bot.test_bot import played
from tests.playback import RATE


def has_tone(reel, hertz=3000):
    spectrum = np.abs(np.fft.rfft(reel.sound[RATE : 2 * RATE]))
    return spectrum[hertz] > 30 * np.median(spectrum[hertz - 200 : hertz + 200])


def tune(folder):
    ffmpeg("-f", "lavfi", "-i", "sine=3000:d=4", path := folder / "tune.mp3")
    return path


def test_music_in_the_bot(served, clip, tmp_path):
    parent, music = served.start().owner, tune(tmp_path).read_bytes()
    parent.attaches("tune.mp3", music)
    parent.hears("Ask me for a reel first")
    parent.says(f"{served.site.link('clip.mp4', clip.read_bytes())} 5s")
    assert not has_tone(played(parent.gets_a_reel(), tmp_path))
    parent.says("with music")
    parent.hears("Send me a music file")
    parent.attaches("tune.mp3", music)
    loud = played(parent.gets_a_reel(), tmp_path)
    parent.says("quieter")
    parent.hears("5 s, quieter, with your music")
    quiet = played(parent.gets_a_reel(), tmp_path)
    assert has_tone(quiet)
    assert quiet.sound.std() < 0.6 * loud.sound.std()
    parent.says("no music")
    assert not has_tone(played(parent.gets_a_reel(), tmp_path))


def test_switches_on_the_page(library, club, served, clip, phone, tmp_path):
    owner = club.members.owner()
    reel = add_reel(library, owner, add_match(library, owner, clip), "5s")
    phone.opens(served.start(TELEGRAM_TOKEN="").owners_link()).sees("Add a match")
    phone.opens(f"http://127.0.0.1:{served.port}/?reel={reel.id}&edit=").sees(
        "Look and sound"
    ).tap()
    phone.sees("Move in on the play").tap()
    phone.sees("Make the new reel")
    expect(phone.page.get_by_label("Move in on the play")).not_to_be_checked()
    phone.page.locator("input[type=file]").set_input_files(tune(tmp_path))
    phone.sees("Your music plays under this reel")
    phone.looks("finish")
    phone.taps("Make the new reel")
    phone.sees("Asked for: 5 s, no zoom, with your music")
    phone.plays()
