"""The page, in real Chromium with a finger."""

import csv
import io
import re
import shutil

import numpy as np
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from matchreel.video.fingerprint import fingerprint
from simulation.film import ffmpeg
from simulation.phone import Phone
from simulation.servers.club import eventually
from simulation.servers.relay import relaying
from simulation.stocked_library import receive
from tests.playback import watch

MARKUP = "<img src=x onerror=alert(1)> **Rovers**"
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({url, files}) => { window.shared = url ?? [files[0].name, files[0].size] };
"""


def downloaded(phone, label, folder):
    with phone.page.expect_download() as download:
        phone.taps(label)
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


def test_the_whole_journey_behind_tls(served, sample, phone, browser, tmp_path):
    with relaying(served.port, tls=True) as tunnel:
        served.start(PUBLIC_URL=tunnel.url, TELEGRAM_TOKEN="")
        phone.context.add_init_script(SHARE_SHEET)
        phone.opens(served.owners_link()).sees("None yet")
        phone.looks("home-empty")
        (cookie,) = (c for c in phone.context.cookies() if c["name"] == "matchreel")
        assert (cookie["secure"], cookie["httpOnly"], cookie["expires"] > 0) == (True, True, True)

        phone.picks(sample)
        phone.sees("Make a reel")
        phone.no_longer_sees("You can close this page")
        for label in ("30 s", "Corners", "Goals"):
            phone.taps(label)
        phone.sees("1. Corners → 2. Goals")
        phone.taps("Team names and score")
        phone.types("Home team", "=Ümit FC")
        phone.types("Away team", MARKUP)
        phone.types("Score", "1 : 0")
        phone.taps("Save the title")
        phone.sees(f"=Ümit FC 1\u20130 {MARKUP}")
        phone.looks("match")
        phone.taps("Make my reel")
        phone.sees("30 s, corners first, then goals")
        phone.sees("Making your reel")
        phone.looks("reel-waiting")
        assert 27 <= phone.plays() <= 30.1
        clips = phone.rows("clips")
        expect(clips.filter(has_text="Corner")).to_contain_text("you asked for corners")
        expect(clips.first.locator("img")).to_have_js_property("naturalWidth", 320)
        phone.looks("reel")

        phone.taps("Drop", clips.filter(has_text="Corner"))
        expect(clips.filter(has_text="Corner")).to_have_count(0)
        expect(phone.rows("others").filter(has_text="Corner")).to_contain_text("you dropped it")
        phone.taps("Likely goal", clips)
        phone.sees("Starts at")
        phone.plays()
        phone.page.get_by_label("start Earlier").tap()
        phone.taps("Say what it really is")
        phone.looks("play")
        seconds = re.search(r"\d+ s", phone.sees("Keep these").inner_text())[0]
        phone.taps("Save the label")
        phone.sees("Goal for red, confirmed")
        phone.taps("Keep these")
        expect(clips.filter(has_text="goal")).to_contain_text(f"{seconds} · you trimmed it")

        phone.taps("Add a moment")
        phone.page.get_by_label("Time in the match").fill("38")
        phone.taps(re.compile("^Play$"))
        phone.sees("Add the moment at 0:41")  # it has run on into the next stretch
        phone.taps("Pause")
        phone.looks("moment")
        phone.taps("Add the moment at")
        phone.sees("A moment that someone added")
        phone.page.reload()
        phone.sees("A moment that someone added")
        phone.looks("reel-changed")
        assert len(list((served.home / "reels").iterdir())) == 1  # nothing has been rendered yet
        listed = [row.split(". ", 1)[1] for row in clips.locator("b").all_inner_texts()]

        phone.taps("Make the new reel")
        phone.taps("Cancel this reel")
        phone.sees("A moment that someone added")
        phone.taps("Make the new reel")
        phone.sees("Making your reel")
        length = phone.plays()
        phone.taps("Cut list and YouTube")
        assert phone.link().startswith("0:00 ")
        table = downloaded(phone, "Download as CSV", tmp_path).read_text("utf-8-sig")
        rows = list(csv.DictReader(io.StringIO(table)))
        assert [row["description"] for row in rows] == listed
        assert rows[0]["match"] == f"'=Ümit FC 1\u20130 {MARKUP}"
        saved = downloaded(phone, "Download", tmp_path)
        assert watch(saved).sound.std() > 0
        phone.taps("Send the video")
        shared = phone.page.wait_for_function("window.shared").json_value()
        assert shared == [saved.name, saved.stat().st_size]

        phone.taps("Share with a link")
        phone.taps("Send the link")
        link = phone.link()
        assert link.startswith(f"{tunnel.url}/r/")
        assert phone.page.evaluate("window.shared") == link
        phone.looks("reel-shared")
        grandma = Phone(browser).opens(link)
        grandma.sees(MARKUP)
        grandma.sees("This link works until")
        grandma.page.locator("video").evaluate("v => { v.currentTime = 20; v.play() }")
        assert grandma.plays(past=20.3) == length
        grandma.looks("shared")
        grandma.opens(tunnel.url).sees("This page is for the club")
        grandma.looks("signed-out")
        phone.taps("Turn the link off")
        phone.sees("Share with a link")
        grandma.opens(link).sees("This reel is not shared")
        grandma.looks("not-shared")
    assert not any(url.endswith("/x") for url in phone.requests + grandma.requests)


def test_an_upload_outlasts_a_lost_connection_and_a_closed_tab(served, clip, phone, tmp_path):
    video, megabyte = tmp_path / "first half.mp4", 2**20
    padding = np.random.default_rng(0).bytes(40 * megabyte)
    video.write_bytes(clip.read_bytes() + (len(padding) + 8).to_bytes(4) + b"free" + padding)
    with relaying(served.port) as line:
        served.start(PUBLIC_URL=line.url, TELEGRAM_TOKEN="")
        phone.opens(served.owners_link()).sees("Add a match")
        with phone.page.expect_file_chooser() as chooser:
            phone.taps("Pick videos")
        held = []
        phone.page.route("**/uploads/*", lambda route: held.append(route), times=1)
        chooser.value.set_files(video)
        phone.sees("Keep this page open")
        phone.taps("Make my reel")
        phone.sees("Cancel this reel")
        address, line.allowance = phone.page.url, line.sent + 12 * megabyte
        held[0].continue_()
        phone.sees("No connection")

        line.allowance += 14 * megabyte
        eventually(lambda: line.down)
        (arrived,) = (served.home / "incoming").glob("*/*")
        assert arrived.stat().st_size > 20 * megabyte  # it went on by itself
        phone.page.close()
        line.allowance = float("inf")
        phone.new_tab()
        phone.opens(address).sees("The upload is paused")
        phone.looks("upload-paused")
        phone.picks(clip, button="Pick the video again")
        phone.sees("clip.mp4 is not the video that was being uploaded")
        phone.picks(shutil.copy(video, tmp_path / "IMG_0002.MOV"), button="Pick the video again")

        phone.sees("You can close this page")
        phone.page.reload()
        phone.sees(re.compile("Fetching the video|Watching the match|Making your reel"))
        phone.looks("match-waiting")
        assert phone.plays() > 10
    kept = served.home / "videos" / fingerprint(video) / video.name
    assert kept.read_bytes() == video.read_bytes()
    assert line.sent < 46 * megabyte


def test_a_volunteer_looks_after_the_club(served, sample, clip, phone, browser, tmp_path):
    phone.opens(served.start(TELEGRAM_TOKEN="").owners_link()).taps("Club")
    phone.taps("Invite parents")
    phone.sees("Links work on the club's computer only")
    parent = Phone(browser).opens(invitation := phone.link())
    parent.looks("join")
    parent.types("Your name", MARKUP)
    parent.taps("Join")

    parent.types("Or paste a link", "https://photos.app.goo.gl/abc")
    parent.taps("Add the link")
    parent.sees("I cannot open Google Photos links")
    (broken := tmp_path / "[notes](x) <b>.mp4").touch()
    parent.picks(clip, broken)
    parent.sees("None of the 2 was added")
    assert not list(served.home.glob("incoming/*"))
    broken.write_text("no video")
    parent.picks(broken)
    parent.sees("is not a video that I can read")
    parent.looks("home-failed")
    parent.taps("Remove this video")
    parent.taps("Yes, remove")
    parent.no_longer_sees("is not a video")
    parent.picks(sample)
    parent.taps("Our team")
    parent.sees("We're in red")
    expect(parent.page.get_by_alt_text("each team")).to_have_js_property("naturalWidth", 540)
    parent.looks("match-our-team")
    parent.page.go_back()
    parent.types("Or paste a link", f"look! {served.site.link('second.mp4', clip.read_bytes())}")
    parent.taps("Add the link")
    parent.sees("Make a reel")
    parent.no_longer_sees("You can close this page")

    crest = Image.new("RGBA", (600, 600))
    ImageDraw.Draw(crest).ellipse((0, 0, 600, 600), "gold")
    crest.save(tmp_path / "crest.png")
    phone.page.locator("[data-testid=stFileUploaderDropzoneInput]").set_input_files(
        tmp_path / "crest.png"
    )
    expect(phone.page.get_by_alt_text("The crest")).to_have_js_property("naturalWidth", 256)
    phone.sees(re.compile(r"\d+ MB used"))
    phone.taps("All matches")
    phone.sees(f"from {MARKUP}")
    phone.looks("home")
    phone.taps("A reel of the season")
    phone.types("Or say it", "10s of Zelda")
    phone.taps("Make my reel")
    phone.sees('I do not know who "Zelda" is')
    phone.looks("season")
    phone.types("Or say it", "10s, our goals")
    phone.taps("Make my reel")
    phone.sees("Which team is yours?")
    phone.looks("question")
    phone.taps("We're in red")
    assert 9 <= phone.plays() <= 10.1
    expect(phone.rows("clips")).to_contain_text("Likely goal for red")

    phone.opens(served.owners_link()).taps("Club")
    phone.taps("Remove", phone.rows("members"))
    phone.sees(f"Remove {MARKUP}?")
    phone.looks("club")
    phone.taps("Yes, remove")
    expect(phone.rows("members")).to_have_count(1)
    parent.taps("Delete this match")
    parent.taps("Yes, delete")
    parent.sees("This page is for the club")
    parent.opens(invitation).sees("This invitation no longer works")
    assert len(list((served.home / "videos").iterdir())) == 2

    phone.taps("All matches")
    phone.taps(", match", phone.rows("matches"))
    phone.taps("Delete this match")
    phone.taps("Yes, delete")
    expect(phone.rows("matches")).to_have_count(1)
    assert [folder.name for folder in (served.home / "videos").iterdir()] == [fingerprint(clip)]
    assert not list((served.home / "reels").iterdir())
    assert not (served.home / "previews" / fingerprint(sample)).exists()


def test_a_failed_half_and_a_cut_off_one_are_told(served, library, club, clip, phone, tmp_path):
    whole, cut_off, broken = (tmp_path / f"{name}.mp4" for name in ("whole", "first", "second"))
    ffmpeg("-i", clip, "-c", "copy", "-movflags", "+faststart", whole)
    cut_off.write_bytes(whole.read_bytes()[: whole.stat().st_size * 3 // 4])
    broken.write_text("no video")
    receive(library, club.members.owner(), cut_off, broken)
    phone.opens(served.start(TELEGRAM_TOKEN="").owners_link())
    phone.taps("first", phone.rows("matches"))
    phone.sees("second.mp4 is not a video")
    phone.sees("cut off")
    phone.looks("match-problems")
    phone.taps("Make my reel")
    phone.plays()
    phone.sees("This reel lacks second.mp4")
    phone.sees("cut off")
    phone.looks("reel-lacking")
