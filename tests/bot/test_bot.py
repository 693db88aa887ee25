"""Journeys through the real bot, worker, engine and database."""

import io
import re
import signal
import threading
import time

import httpx
import psutil
import pytest
from filelock import FileLock
from PIL import Image
from tusclient.client import TusClient

from matchreel.club.service import Club
from matchreel_bot.state import BotState
from simulation.faults import ANALYSING, running
from simulation.servers.bot_api import Person, refuse
from simulation.servers.club import OWNER, eventually
from simulation.servers.website import send_video
from tests.conftest import SAMPLE, files_holding
from tests.playback import watch


@pytest.fixture
def link(served, sample):
    """To the sample match, which need not be analysed again."""
    return served.site.link("match.mp4", sample.read_bytes())


def played(call, tmp_path):
    (tmp_path / "got.mp4").write_bytes(call.fields["video"])
    reel = watch(tmp_path / "got.mp4", 32)
    assert reel.size_wh == (call.fields["width"], call.fields["height"])
    assert reel.seconds == pytest.approx(call.fields["duration"], abs=0.6)
    assert max(Image.open(io.BytesIO(call.fields["thumbnail"])).size) <= 320
    return reel


def clips_of(call):
    return re.findall(r"^\d+\. (.*)", call.text, re.MULTILINE)


def test_from_a_link_to_a_reel_and_its_follow_ups(served, link, tmp_path):
    parent = served.start().owner
    parent.says(f"Here is the game: {link}")
    parent.hears("How long")
    parent.says("summarize 30s, attacks first")
    parent.hears("Understood: 30 s, attacks first.")
    first = parent.gets_a_reel()
    reel = played(first, tmp_path)
    assert 27 <= reel.seconds <= 30
    assert reel.sound.any()
    assert "Likely goal for red" in clips_of(first)[-1]

    parent.says("thanks!")
    parent.hears("Glad to help")
    parent.says("20s vertical", to=first)
    assert played(parent.gets_a_reel(), tmp_path).size_wh == (720, 1280)
    parent.says("drop 1", to=first)
    parent.says("add 1:45", to=first)  # before that reel is made, so the two are one
    third = parent.gets_a_reel()
    assert third.fields["width"] == 960  # it answers the first reel, not the last
    assert clips_of(first)[0] not in clips_of(third)
    assert "someone added" in clips_of(third)[-1]
    parent.says("drop 9")
    parent.hears("There is no clip 9")
    assert len(served.api.sent(OWNER, "sendVideo")) == 3


def test_buttons_alone_and_the_question_of_the_team(served, link):
    parent = served.start().owner
    parent.says(link)
    parent.taps(parent.hears("How long"), "30 s")
    parent.taps(parent.hears("What should come first"), "Our attacks")
    question = parent.hears("Which team is yours?", "sendPhoto")
    assert Image.open(io.BytesIO(question.fields["photo"])).width > 300
    parent.taps(question, "blue")
    parent.hears("our attacks first, you are in blue")
    assert "Chance for blue" in parent.gets_a_reel().text

    parent.says("10s, only their goals")  # the colour is remembered
    assert "goal for red" in parent.gets_a_reel().text
    parent.says(f"{link} 10s, only green's goals")
    parent.hears("Which team is yours?")
    parent.says("red")
    assert "goal for red" in parent.gets_a_reel().text
    assert len({path for path, _ in served.site.requests}) == 1
    assert len(served.site.requests) == 2  # one look and one download, however often it is sent


def test_two_halves_as_two_links_in_the_wrong_order(served, halves, tmp_path):
    first, second = (served.site.link(half.name, half.read_bytes()) for half in halves)
    parent = served.start().owner
    parent.says(second)
    how_long = parent.hears("How long")
    parent.says(first)
    same_or_new = parent.hears("same match")
    parent.taps(how_long, "60 s")  # from top to bottom
    what_first = parent.hears("What should come first")
    parent.taps(same_or_new, "Same match")
    parent.taps(what_first, "The best bits")
    reel = parent.gets_a_reel()
    assert played(reel, tmp_path).seconds == pytest.approx(14, abs=0.2)
    assert re.findall(r"in video (\d)", reel.text) == ["2", "1"]
    assert "shorter than the 60 s" in reel.text
    parent.says("/matches")
    assert len(parent.hears("Which match").buttons) == 1


def test_uploads_an_album_and_a_season(served, halves, clip, tmp_path):
    parent = served.start().owner
    parent.says("1 min, no sound")
    parent.hears("Send me the match")
    for half in halves:
        parent.uploads(half, media_group_id="album")
    reel = played(parent.gets_a_reel(), tmp_path)
    assert (reel.seconds, reel.sound) == (pytest.approx(14, abs=0.2), None)

    parent.uploads(clip, size=900 * 2**20)
    assert "/in/" not in parent.hears("up to 20 MB").text  # no phone could open the page
    parent.uploads(clip, size=900 * 2**20, on_server_disk=True, caption="5s")
    parent.hears("same match")
    parent.says("no it's a new one")
    assert played(parent.gets_a_reel(), tmp_path).seconds == pytest.approx(5)
    parent.says("2 min of this season")
    assert played(parent.gets_a_reel(), tmp_path).seconds == pytest.approx(26, abs=0.3)


def test_the_bot_and_the_page_are_one_club(served, clip):
    served.start(PUBLIC_URL=f"http://127.0.0.1:{served.port}")
    (parent,) = served.invited(2)
    parent.uploads(clip, size=900 * 2**20)
    signing_in = re.search(r"http\S+", parent.hears("upload it on the club's page").text)[0]
    with httpx.Client(trust_env=False, follow_redirects=True) as browser:
        assert browser.get(signing_in).status_code == 200
        cookie = {"Cookie": f"matchreel={browser.cookies['matchreel']}"}
    tus = TusClient(f"http://127.0.0.1:{served.port}/uploads", cookie)
    tus.uploader(str(clip), metadata={"filename": "cup final.mp4"}).upload()
    parent.says("/matches")
    parent.taps(parent.hears("Which match"), "cup final")
    parent.says("5s")
    parent.gets_a_reel()

    in_group = Person(served.api, OWNER, chat=-100)
    in_group.says("/page")
    assert "/in/" not in in_group.hears("?start=page").text
    served.owner.says("/start page")
    served.owner.hears("/in/")


def test_the_bot_is_closed_until_it_is_claimed(served, link):
    served.start(TELEGRAM_OWNER="")
    code = eventually(lambda: re.search(r"this code: (\w+)", served.log.read_text()))[1]
    stranger, late = Person(served.api, 7), Person(served.api, 8)
    stranger.says(f"{link} 60s")
    stranger.hears("belongs to one club")
    served.owner.says(f" {code.upper()} ")
    served.owner.hears("now this club's owner")
    late.says(f"/start {code}")
    late.hears("belongs to one club")
    assert served.site.requests == []

    (parent,) = served.invited(2)
    parent.says("/invite")
    parent.hears("Only a coach")
    served.owner.says("/members")
    served.owner.taps(served.owner.hears("Tap a member"), "Parent 2")
    served.owner.taps(served.owner.hears("last seen"), "Remove")
    served.owner.taps(served.owner.hears("Remove Parent 2"), "Remove")
    served.owner.hears("I have removed")
    parent.says(f"/start {served.api.sent(OWNER)[1].text.partition('?start=')[2].split()[0]}")
    parent.hears("belongs to one club")


def test_two_users_at_once_and_deleting(served, halves):
    served.start()
    parents = served.invited(2, 3)
    for parent, half in zip(parents, halves, strict=True):
        parent.uploads(half, caption="summarize")
    reels = [parent.gets_a_reel() for parent in parents]
    assert [reel.fields["duration"] for reel in reels] == [5, 7]

    sender, other = parents
    sender.says("/delete")
    menu = sender.hears("Which match")
    assert len(menu.buttons) == 1
    sender.taps(menu, "first")
    confirmation = sender.hears("cannot be undone")
    other.taps(confirmation, "Delete")
    sender.hears("or the owner can delete it")
    assert [
        len(list((served.home / kept).iterdir())) for kept in ("videos", "signals", "reels")
    ] == [2] * 3
    sender.taps(confirmation, "Delete")
    sender.hears("I have deleted")
    assert [
        len(list((served.home / kept).iterdir())) for kept in ("videos", "signals", "reels")
    ] == [1] * 3
    sender.says("longer", to=reels[0])
    sender.hears("has been deleted")


def test_a_bad_link_or_file_fails_alone_and_the_request_waits_for_the_next(served, clip, tmp_path):
    parent = served.start().owner
    parent.says("https://share.icloud.com/photos/abc 5s")
    parent.hears("iCloud")
    parent.says(f"{served.site.url}/gone.mp4")
    parent.hears("has expired")
    (tmp_path / "<b>notes.mp4").write_text("not a video")
    parent.uploads(tmp_path / "<b>notes.mp4")
    problem = parent.hears("_b_notes.mp4 is not a video")
    parent.uploads(clip)
    assert parent.gets_a_reel().fields["duration"] == 5
    parent.taps(problem, "Remove the video")
    parent.taps(parent.hears("cannot be undone"), "Delete")
    parent.hears("I have deleted")
    assert not list((served.home / "incoming").iterdir())


def test_the_queue_its_limit_status_and_cancelling(served):
    release = threading.Event()
    parent = served.start().owner
    parent.says(served.site.link("slow.mp4", lambda exchange: release.wait(150)))
    parent.hears("How long")
    parent.says("20s, goals first")
    parent.says("20s, goals first")
    parent.hears("on it already")
    for seconds in range(21, 25):
        parent.says(f"{seconds}s, goals first")
    parent.hears("5 jobs waiting")
    parent.says("/status")
    assert parent.hears("Making your reel").text.count("Making your reel") == 4
    parent.says("/cancel")
    parent.hears("Cancelled")
    eventually(lambda: not psutil.Process(served.process.pid).children())
    parent.says("/matches")
    parent.hears("no matches yet")
    release.set()


def test_a_reel_does_not_wait_for_someone_elses_analysis_which_crashes_alone(served, clip):
    served.start()
    early, late = served.invited(2, 3)
    early.uploads(clip, caption="5s")
    reel = early.gets_a_reel()
    late.says(served.site.link("match.mp4", SAMPLE.read_bytes()) + " 10s")
    eventually(lambda: len(list((served.home / "signals").iterdir())) == 2)
    (analysis,) = running(ANALYSING, served.process)
    analysis.suspend()

    served.owner.says(served.site.link("clip.mp4", clip.read_bytes()) + " 4s")
    assert served.owner.gets_a_reel().fields["duration"] == 4
    early.says("longer", to=reel)
    assert early.gets_a_reel().fields["duration"] == 8
    analysis.send_signal(signal.SIGSEGV)
    analysis.resume()
    # Its second try fares no better, and the third is left alone.
    (again,) = eventually(lambda: set(running(ANALYSING, served.process)) - {analysis})
    again.send_signal(signal.SIGSEGV)
    assert "Try again" in late.hears("Nothing is lost").buttons
    assert late.gets_a_reel().fields["duration"] == 10


def test_a_rate_limit_a_stalled_send_and_a_blocked_bot(served, clip):
    refused = []

    def too_many(exchange, _usual):
        refused.append(time.monotonic())
        refuse(exchange, 429, "Too Many Requests: retry after 2", retry_after=2)

    def delivered_but_unconfirmed(exchange, usual):
        usual()
        exchange.connection.close()

    served.start()
    parent, blocker = served.invited(2, 3)
    served.api.mishaps["sendVideo"] = too_many
    parent.uploads(clip, caption="5s")
    reel = parent.gets_a_reel()
    assert reel.at - refused[0] >= 2

    served.api.mishaps["sendVideo"] = delivered_but_unconfirmed
    served.api.blocked.add(3)
    blocker.uploads(clip, caption="4s")
    parent.says("longer", to=reel)
    doubt = parent.hears("did not confirm")
    parent.hears("Done")
    assert len(served.api.sent(2, "sendVideo")) == 2
    parent.taps(doubt, "Send it again")
    assert (
        parent.gets_a_reel().fields["video"] == served.api.sent(2, "sendVideo")[1].fields["video"]
    )
    assert not served.api.sent(3, "sendVideo")


def test_a_kill_in_each_step_gives_one_reel(served, tmp_path):
    content, halfway, sending = SAMPLE.read_bytes(), threading.Event(), threading.Event()

    def stalling_once(exchange):
        if len(served.site.requests) == 3:  # the network is not back yet
            return exchange.connection.close()
        if len(served.site.requests) != 2:
            return send_video(exchange, content)
        send_video(exchange, content, until=len(content) // 2)
        halfway.set()
        return exchange.rfile.read(1)

    def never_confirmed(exchange, usual):
        usual()
        sending.set()
        exchange.rfile.read(1)

    def restart():
        doomed = psutil.Process(served.process.pid).children(recursive=True)
        served.kill()
        eventually(lambda: all(not p.is_running() or p.status() == "zombie" for p in doomed))
        served.start()

    parent = served.start().owner
    parent.says(served.site.link("match.mp4", stalling_once))
    parent.hears("How long")
    eventually(
        lambda: halfway.is_set() and any(p.stat().st_size for p in served.home.glob("incoming/*/*"))
    )
    restart()
    parent.says("40s, goals first")  # the conversation goes on

    (piece, *_) = eventually(lambda: list(served.home.glob("signals/*/picture*/*+60.npz")))
    measured_at = piece.stat().st_mtime_ns
    restart()
    served.api.mishaps["sendVideo"] = never_confirmed
    eventually(lambda: list(served.home.glob("reels/*/.*/*")))
    restart()
    eventually(sending.is_set)
    restart()

    parent.hears("Done")
    (reel,) = served.api.sent(OWNER, "sendVideo")
    assert 36 <= played(reel, tmp_path).seconds <= 40
    assert piece.stat().st_mtime_ns == measured_at
    assert served.site.requests[-1][1] not in (None, "bytes=0-")  # the download went on
    progress = {call.fields["message_id"] for call in served.api.sent(OWNER, "editMessageText")}
    assert len(progress) == 1


def test_a_wrong_token_is_refused_without_being_shown(served):
    served.start(TELEGRAM_TOKEN="123456:another-secret")
    assert served.process.wait(100) == 1
    assert "\nTelegram does not accept MATCHREEL_TELEGRAM_TOKEN" in served.log.read_text()
    assert "another-secret" not in served.log.read_text()


def test_an_old_question_does_not_swallow_next_weeks_match(served, library, halves, clip):
    parent = served.start().owner
    for half in halves:
        parent.uploads(half)
    parent.hears("same match")
    memory = BotState(Club(library))
    eventually(lambda: not memory.inbox.all())  # or the bot would write over this
    conversations = memory.conversations
    conversation = conversations.get(f"{OWNER}:{OWNER}")
    conversation.last_video_at -= 7 * 86400
    conversations.put(f"{OWNER}:{OWNER}", conversation)
    parent.uploads(clip, caption="60s")
    assert parent.gets_a_reel().fields["duration"] == 12


def test_another_worker_takes_over_from_one_that_never_comes_back(served, clip):
    def stalling_once(exchange):
        return (
            exchange.rfile.read(1)
            if len(served.site.requests) == 1
            else send_video(exchange, clip.read_bytes())
        )

    parent = served.start().owner
    parent.says(served.site.link("match.mp4", stalling_once) + " 5s")
    eventually(lambda: served.site.requests)
    served.kill()
    (name,) = (served.home / "workers").iterdir()
    with FileLock(name):  # so the next worker has another name
        served.start()
        assert parent.gets_a_reel().fields["duration"] == 5


def test_no_name_is_left_after_a_deletion(served, clip):
    parent = served.start().owner
    parent.uploads(clip)
    parent.says("1' shot Zebedee")
    parent.says("5s of Zebedee")
    parent.says("longer", to=parent.gets_a_reel())
    parent.gets_a_reel()
    parent.says("Zebedee's corners only")
    parent.hears("Stopped")
    assert files_holding(served.home, "Zebedee")
    parent.says("/delete")
    parent.taps(parent.hears("Which match"), "clip")
    parent.taps(parent.hears("1 note, 2 reels"), "Delete")
    parent.hears("I have deleted")
    eventually(lambda: not files_holding(served.home, "Zebedee"), patience=5)


def test_an_edit_counts_only_if_it_changes_the_words(served, clip):
    parent = served.start().owner
    parent.uploads(clip)
    message = parent.says("5s")
    parent.gets_a_reel()
    parent.edits(message, "5s")  # as a first reaction to it does
    parent.edits(message, "7s")
    assert parent.gets_a_reel().fields["duration"] == 7
    assert len([c for c in served.api.sent(OWNER, "sendMessage") if "Understood" in c.text]) == 2
