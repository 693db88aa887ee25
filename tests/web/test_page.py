"""The page, in real Chromium with a finger."""

import csv
import io
import os
import re
import shutil
import time

import numpy as np
import pytest
from PIL import Image, ImageDraw
from playwright.sync_api import expect

from matchreel.library.matches import load_recordings
from matchreel.library.tables import MatchRow
from matchreel.video.fingerprint import fingerprint
from simulation.film import ffmpeg
from simulation.phone import Phone
from simulation.servers.club import eventually
from simulation.servers.relay import relaying
from simulation.stocked_library import add_match, receive
from tests.conftest import DAY
from tests.playback import watch

MARKUP = "<img src=x onerror=alert(1)> **Rovers**"
CLUB = "<b>Tigers</b> FC"
SHARE_SHEET = """
navigator.canShare = () => true;
navigator.share = async ({url, files}) => { window.shared = url ?? [files[0].name, files[0].size] };
"""


def downloaded(phone, label, folder):
    with phone.page.expect_download() as download:
        phone.taps(label)
    download.value.save_as(folder / download.value.suggested_filename)
    return folder / download.value.suggested_filename


def test_from_a_video_to_a_shared_reel_behind_tls(served, club, sample, phone, browser, tmp_path):
    with relaying(served.port, tls=True) as tunnel:
        served.start(PUBLIC_URL=tunnel.url, TELEGRAM_TOKEN="")
        club.rename(club.members.owner(), CLUB)
        phone.context.add_init_script(SHARE_SHEET)
        phone.opens(served.owners_link()).sees("Your match, in a minute")
        phone.looks("home-empty", "Add a match")
        (cookie,) = (c for c in phone.context.cookies() if c["name"] == "matchreel")
        assert (cookie["secure"], cookie["httpOnly"], cookie["expires"] > 0) == (True, True, True)
        manifest = "(link) => fetch(link.href).then((response) => response.json())"
        assert phone.page.locator("[rel=manifest]").evaluate(manifest)["name"] == CLUB

        phone.picks(sample)
        phone.taps("Teams, notes and videos")
        phone.types("Home team", "=Ümit FC")
        phone.types("Away team", MARKUP)
        phone.types("Score", "1 : 0")
        phone.taps("Save")
        phone.sees(f"=Ümit FC 1\u20130 {MARKUP}")
        eventually(lambda: not club.matches.all()[0].coming)
        phone.no_longer_sees("You can close this page")
        phone.looks("match", "Make my reel")
        for label in ("30 s", "More choices", "Corners", "Goals"):
            phone.taps(label)
        phone.sees("1. Corners → 2. Goals")
        phone.looks("match-choices", "Make my reel")
        phone.taps_twice("Make my reel")
        phone.sees("30 s, corners first, then goals")
        phone.sees("Making your reel")
        phone.looks("reel-waiting", "Cancel this reel")
        length = phone.plays()
        assert 27 <= length <= 30.1
        assert len(list((served.home / "reels").iterdir())) == 1
        clips = phone.rows("shown")
        expect(clips.first.locator("img")).to_have_js_property("naturalWidth", 320)
        phone.looks("reel", "Send")

        phone.taps("Download, cut list")
        assert phone.link().startswith("0:00 ")
        table = downloaded(phone, "Download as CSV", tmp_path).read_text("utf-8-sig")
        rows = list(csv.DictReader(io.StringIO(table)))
        assert {row["description"] for row in rows} == set(clips.locator("b").all_inner_texts())
        assert rows[0]["match"] == f"'=Ümit FC 1\u20130 {MARKUP}"
        saved = downloaded(phone, "Download the video", tmp_path)
        assert watch(saved).sound.std() > 0
        phone.taps("Send")
        shared = phone.page.wait_for_function("window.shared").json_value()
        assert shared == [saved.name, saved.stat().st_size]

        phone.taps_twice("Link", phone.page.locator(".st-key-bar"))
        phone.taps("Send the link")
        (share,) = club.shares.listed(club.members.owner())
        link = f"{tunnel.url}/r/{share.token}"
        assert phone.page.evaluate("window.shared") == link
        phone.looks("reel-shared", "Send the link")
        grandma = Phone(browser).opens(link)
        grandma.sees(CLUB)
        grandma.sees(f"version of {club.reels.get(share.reel.id).version}")
        grandma.page.locator("video").evaluate("v => { v.currentTime = 20; v.play() }")
        assert grandma.plays(past=20.3) == length
        grandma.looks("shared", "Download")
        grandma.opens(tunnel.url).sees("This page is for the club")
        grandma.looks("signed-out")
        phone.taps("Turn the link off")
        phone.sees("The link is off")
        grandma.opens(link).sees("This reel is not shared")
        grandma.looks("not-shared")

        phone.opens(tunnel.url)
        expect(phone.tiles("reels")).to_contain_text("Ümit FC")
        phone.looks("home", "Add a match")
    assert not any(url.endswith("/x") for url in phone.requests + grandma.requests)


def test_an_upload_outlasts_a_lost_connection_and_a_closed_tab(served, clip, phone, tmp_path):
    video, megabyte = tmp_path / "first half.mp4", 2**20
    padding = np.random.default_rng(0).bytes(40 * megabyte)
    video.write_bytes(clip.read_bytes() + (len(padding) + 8).to_bytes(4) + b"free" + padding)
    with relaying(served.port) as line:
        served.start(PUBLIC_URL=line.url, TELEGRAM_TOKEN="")
        phone.opens(served.owners_link()).sees("Add a match")
        with phone.page.expect_file_chooser() as chooser:
            phone.taps("Add a match")
        held = []
        phone.page.route("**/uploads/*", lambda route: held.append(route), times=1)
        chooser.value.set_files(video)
        phone.sees("Keep this page open")
        phone.looks("uploading", "Make my reel")
        phone.taps("Make my reel")
        phone.sees("Cancel this reel")
        address, line.allowance = phone.page.url, line.sent + 12 * megabyte
        held[0].continue_()
        phone.sees("No connection. The upload goes on")
        phone.sees("No connection to the club")
        expect(phone.page.get_by_role("dialog")).to_have_count(0)

        line.allowance += 14 * megabyte
        eventually(lambda: line.down)
        (arrived,) = (served.home / "incoming").glob("*/*.mp4")
        assert arrived.stat().st_size > 20 * megabyte  # it went on by itself
        phone.page.close()
        line.allowance = float("inf")
        phone.new_tab()
        phone.opens(address).sees("The upload is paused")
        phone.looks("upload-paused", "Pick the video again")
        phone.picks(clip, button="Pick the video again")
        phone.sees("clip.mp4 is not the video that was being uploaded")
        phone.sees("Start again with this one")
        phone.picks(shutil.copy(video, tmp_path / "IMG_0002.MOV"), button="Pick the video again")

        phone.sees("You can close this page")
        phone.page.reload()
        phone.sees(re.compile("Fetching the video|Watching the match|Making your reel"))
        phone.looks("match-waiting")
        assert phone.plays() > 10
    kept = served.home / "videos" / fingerprint(video) / video.name
    assert kept.read_bytes() == video.read_bytes()
    assert line.sent < 46 * megabyte


def test_an_iphone_starts_again_with_a_video_that_it_has_prepared_anew(
    served, club, parent, clip, phone, browser
):
    owner = club.members.owner()
    upload, _ = club.uploads.begin(owner, "IMG_1.MOV", 10**6)
    os.utime(upload.path, (time.time() - 60,) * 2)
    served.start(TELEGRAM_TOKEN="")
    phone.opens(f"{served.owners_link().rpartition('/')[0]}/{club.sign_ins.issue(parent, 'link')}")
    phone.taps("Upload paused")
    phone.sees(f"It needs {owner.name} to open this page again")

    iphone = Phone(browser, user_agent="Mozilla/5.0 (iPhone; CPU iPhone OS 18_0 like Mac OS X)")
    iphone.context.add_init_script("delete Navigator.prototype.wakeLock")
    iphone.opens(served.owners_link()).sees("Save it to Files first")
    iphone.looks("home-iphone", "Add a match")
    iphone.taps("Upload paused")
    iphone.picks(clip, button="Pick the video again")
    held = []
    iphone.page.route("**/uploads/*", lambda route: held.append(route), times=1)
    iphone.taps("Start again with this one")
    iphone.sees("Keep this page open and the screen on")
    held[0].continue_()
    iphone.no_longer_sees("Keep this page open")
    iphone.no_longer_sees("The upload is paused")
    assert [[video.name for video in match.videos] for match in club.matches.all()] == [
        ["clip.mp4"]
    ]


def test_a_volunteer_looks_after_the_club(served, club, clip, phone, browser, tmp_path):
    for number in range(15):
        club.members.admit(100 + number, f"Parent {number}")
    crest = Image.new("RGBA", (600, 600))
    ImageDraw.Draw(crest).ellipse((0, 0, 600, 600), "gold")
    crest.save(tmp_path / "crest.png")
    phone.opens(served.start(TELEGRAM_TOKEN="").owners_link()).taps("Club")
    phone.types("The club's name", "Tigers FC")
    phone.taps("Save the club's name")
    phone.sees("Saved")
    phone.page.locator("[data-testid=stFileUploaderDropzoneInput]").set_input_files(
        tmp_path / "crest.png"
    )
    expect(phone.page.get_by_alt_text("The crest")).to_have_js_property("naturalWidth", 256)
    phone.sees(re.compile(r"\d+ .B used"))
    phone.looks("club", "Invite parents")
    phone.taps("Invite parents")
    phone.sees("Links work on the club's computer only")
    parent = Phone(browser).opens(invitation := phone.link())
    parent.sees("You are invited to Tigers FC")
    expect(parent.page.locator("header img")).to_have_js_property("naturalWidth", 256)
    parent.looks("join", "Join")
    parent.types("Your name", MARKUP)
    parent.taps_twice("Join")

    parent.taps("Link")
    parent.types("Paste the video's link", "https://photos.app.goo.gl/abc")
    parent.taps("Add the link")
    parent.sees("I cannot open Google Photos links")
    parent.looks("link", "Add the link")
    link = served.site.link("second.mp4", clip.read_bytes())
    parent.types("Paste the video's link", f"Tigers v Rovers {link} 5s vertical please")
    parent.taps("Add the link")
    parent.sees("Asked for: 5 s")
    assert parent.plays() == pytest.approx(5, abs=0.1)
    assert club.matches.all()[0].name == "Tigers v Rovers"
    parent.taps("Back")
    parent.taps("Teams, notes and videos")
    parent.taps("Delete this match")

    phone.page.reload()
    phone.taps("Remove", phone.rows("members").filter(has_text=MARKUP))
    phone.sees(f"Remove {MARKUP}?")
    phone.looks("confirmation", "Never mind")
    phone.confirms("Remove")
    expect(phone.rows("members")).to_have_count(16)
    parent.confirms("Delete")
    parent.sees("This page is for the club")
    parent.opens(invitation).sees("This invitation no longer works")

    for label in ("Back", f"from {MARKUP}", "Teams, notes and videos", "Delete this match"):
        phone.taps(label)
    phone.confirms("Delete")
    phone.sees("Deleted the match")
    phone.sees("Your match, in a minute")
    assert not [*served.home.glob("videos/*"), *served.home.glob("reels/*")]
    assert not (served.home / "previews" / fingerprint(clip)).exists()


def test_failures_stay_with_their_match(served, library, club, clip, phone, tmp_path):
    whole, cut_off, broken = (tmp_path / f"{name}.mp4" for name in ("whole", "first", "second"))
    ffmpeg("-i", clip, "-c", "copy", "-movflags", "+faststart", whole)
    cut_off.write_bytes(whole.read_bytes()[: whole.stat().st_size * 3 // 4])
    broken.write_text("no video")
    receive(library, club.members.owner(), cut_off, broken)
    phone.opens(served.start(TELEGRAM_TOKEN="").owners_link())
    (odd := tmp_path / "[notes](x) <b>.mp4").touch()
    phone.picks(clip, odd)
    phone.sees("None of the 2 was added")
    odd.write_text("not one either")
    phone.picks(odd)
    phone.sees("is not a video that I can read")
    phone.no_longer_sees("Make my reel")
    phone.looks("match-failed", "Pick another video")
    phone.taps("Back")
    expect(phone.tiles("matches")).to_contain_text(["Needs you", "Needs you"])
    phone.looks("home-failed", "Add a match")
    phone.taps("notes", phone.page.locator(".st-key-matches"))
    phone.taps("Remove")
    phone.confirms("Delete")
    expect(phone.tiles("matches")).to_have_count(1)

    phone.taps("first")
    phone.sees("second.mp4 is not a video")
    phone.sees("cut off")
    phone.looks("match-problems", "Make my reel")
    phone.taps("Make my reel")
    phone.plays()
    phone.sees("This reel lacks second.mp4")
    phone.sees("cut off")
    phone.looks("reel-lacking", "Download")


def test_halves_a_date_and_a_choice_of_matches(served, library, club, halves, sample, clip, phone):
    owner = club.members.owner()
    matches = [add_match(library, owner, *videos) for videos in (halves, [sample], [clip])]
    with library.session() as session:  # so that the last is the first after a break
        for match in matches[:2]:
            session.get_one(MatchRow, match.id).added_at -= 90 * DAY
    phone.opens(served.start(TELEGRAM_TOKEN="").owners_link()).taps("Sat 3 May 2025")
    phone.taps("Teams, notes and videos")
    phone.looks("details", "Save")
    phone.page.get_by_label("Move up").tap()
    expect(phone.rows("videos")).to_contain_text(["second.mp4", "first.mp4"])
    (recording,), _ = load_recordings(library, [matches[0].id], "soccer")
    assert [part.path.name for part in recording.parts] == ["second.mp4", "first.mp4"]
    phone.page.get_by_role("spinbutton", name="day").press_sequentially("10")
    phone.taps("Save")
    phone.sees("Sat 10 May 2025")

    phone.taps("Back")
    phone.taps("Season reel")
    phone.sees("The best of 3 of 3 matches")
    phone.taps("10 May 2025")
    phone.sees("The best of 2 of 3 matches")
    phone.types("Anything special?", "10s of Zelda")
    phone.taps("Make my reel")
    phone.sees('I do not know who "Zelda" is')
    phone.looks("season", "Make my reel")
    phone.types("Anything special?", "10s, our goals")
    phone.taps("Make my reel")
    phone.sees("Which team is yours?")
    phone.looks("question", "We're in red")
    phone.taps("We're in red")
    assert 9 <= phone.plays() <= 10.1
    expect(phone.rows("shown")).to_contain_text("Likely goal for red")
    assert set(club.reels.latest(1)[0].match_ids) == {match.id for match in matches[1:]}
