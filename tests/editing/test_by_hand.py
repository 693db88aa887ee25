"""An edit changes only what was edited."""

import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import matchreel
from matchreel.domain.cut_list import Draft
from matchreel.domain.errors import RequestError
from matchreel.domain.footage import Spot
from matchreel.domain.match import Mark
from matchreel.domain.request import Request
from matchreel.domain.timecode import position
from matchreel.editing.corrections import edit
from matchreel.editing.marks import apply_marks
from matchreel.requests.intent import draft_for
from matchreel.requests.reader import parse_request
from matchreel.sports.soccer import SPORT
from matchreel.video.probe import probe
from simulation.plays import match_of, play
from simulation.stocked_library import add_match, add_reel, run_job
from tests.playback import difference, frame_at, watch

KINDS = ["build_up", "chance", "stoppage", "goal", "corner", "attack", "throw_in", "chance"]
MATCH = match_of([play(kind, seconds=12 + n % 5 * 3) for n, kind in enumerate(KINDS * 3)])


def ends(cut_list):
    return [(clip.start, clip.end) for clip in cut_list.clips]


def say(text, last=None, marks=()):
    message = parse_request(text, SPORT)
    return edit(MATCH, marks, draft_for(message, last and last.draft), message.corrections, SPORT)


@settings(max_examples=100)
@given(st.randoms(use_true_random=False), st.sampled_from(["30s", "60s", "2 min, corners first"]))
def test_untouched_clips_never_change(chance, ask):
    history, marks = [say(ask)], []
    for _ in range(6):
        last = history[-1]
        before, number = ends(last.cut_list), chance.randint(1, len(last.cut_list.clips))
        (start, end), time = before[number - 1], chance.randrange(int(MATCH.footage.seconds))
        text = chance.choice(
            [
                *(f"drop {number}", f"keep {number}", f"replay {number}", f"{number} is a goal"),
                *(f"{number} is not a goal", f"start {number} earlier", "undo"),
                *(f"add {position(time)}", f"add goal at {position(time)}"),
                f"trim {number} to {position(start + 1)}-{position(end + 5)}",
            ]
        )
        if (text == "undo" and len(history) == 1) or (text == "drop 1" and len(before) == 1):
            with pytest.raises(RequestError):
                say(text, last, marks)
            continue
        made = say(text, last, marks)
        marks, after = (
            [m for m in marks if m not in made.retracted] + made.marks,
            ends(made.cut_list),
        )
        if text == "undo":
            history.pop()
            assert after == ends(history.pop().cut_list)
        elif text.startswith("add"):
            assert any(first <= time <= last for first, last in after)
            grown = set(before) - set(after)
            assert all(first - 25 < time < last + 25 for first, last in grown)
            assert len(grown) + len(after) - len(before) in (0, 1)
        elif text.startswith(("drop", "start", "trim")):
            assert set(before) - {(start, end)} <= set(after)
            assert len(after) == len(before) - text.startswith("drop")
        else:
            assert after == before
        history.append(made)


def test_fitting_chooses_again_around_what_was_kept_and_says_what_left():
    first = say("45s")
    longer = say("add 0:08", first)
    assert longer.cut_list.seconds > 45
    for text in ("fit to 45s", "45s, same"):
        fitted = say(text, longer, longer.marks)
        assert fitted.cut_list.seconds <= 45
        assert any(start < 8 < end for start, end in ends(fitted.cut_list))
    assert "have left the reel" in say("fit to 20s", longer, longer.marks).cut_list.warnings[-1]


def test_longer_starts_from_what_the_edited_reel_came_to():
    edited = say("drop 1, drop 2", say("2 min"))
    assert say("20s longer", edited).cut_list.request.seconds == round(edited.cut_list.seconds + 20)


@pytest.mark.parametrize("apart", [-9, -4, -3, -1, 0, 2, 3, 5, 8])
def test_an_added_moment_does_not_swallow_a_noted_play(apart):
    noted = play("throw_in", noted=True, people=("Mia",))
    match = match_of([play("attack"), noted, play("attack")])
    moment = match.plays[1].moment
    plays = apply_marks(match, [Mark(Spot("part0", moment + apart), None, "add")], SPORT).plays
    assert [(p.kind.name, p.moment) for p in plays if p.people and p.noted] == [
        ("throw_in", moment)
    ]


def test_a_stored_draft_with_no_ends_can_be_edited():
    first = say("60s")
    stored = replace(first, draft=Draft(Request(60), first.draft.clips))
    assert ends(say("drop 1", stored).cut_list) == ends(first.cut_list)[1:]


@pytest.mark.slow
def test_whoever_added_a_moment_can_remove_it(sample):
    def added(person, text):
        clips = matchreel.summarize([sample], text, person=person).clips
        return [n for n, clip in enumerate(clips, 1) if clip.play.kind.name == "highlight"]

    added("one", "30s")
    (own,), (anothers,) = added("one", "add 0:45"), added("another", "30s")
    with pytest.raises(RequestError, match="Someone else added"):
        added("another", f"forget {anothers}")
    assert added("one", f"forget {own}") == added("another", "30s") == []


@pytest.mark.slow
def test_after_random_taps_the_video_is_the_list(library, club, parent, sample):
    match, chance = add_match(library, parent, sample), random.Random(3)
    first = add_reel(library, parent, match, "12s, plain, no captions")
    for _ in range(10):
        revision = club.revise(parent, first)
        clips, before = revision.made.cut_list.clips, ends(revision.made.cut_list)
        clip, tap = chance.choice(clips), chance.choice(["keep", "drop", "trim", "label", "add"])
        if tap == "keep" or (tap == "drop" and len(clips) == 1):
            revision.pick(chance.choice(revision.left_out), keep=True)
        elif tap == "drop":
            revision.pick(clip.play, keep=False)
        elif tap == "trim":
            revision.adjust(clip.play, clip.moment - 1, clip.moment + 1, None)
        elif tap == "label":
            revision.relabel(clip.play, "corner", None)
        else:
            revision.add(moment := chance.choice(revision.left_out).moment, None)
            revision.remove(revision.play_at(moment))
        touched = {(clip.start, clip.end)} if tap in ("drop", "trim") else set()
        assert set(before) - touched <= set(ends(club.revise(parent, first).made.cut_list))

    listed = club.revise(parent, first).made.cut_list
    run_job(library, (reel := club.reels.order(parent, revision.plan())).id)
    reel = club.reels.get(reel.id)
    video = watch(reel.video)
    assert [(row.start, row.end) for row in reel.clips] == ends(listed)
    assert video.seconds == pytest.approx(listed.seconds, abs=0.1)
    for clip in listed.clips:
        shown = video.frames[round((clip.at + 1) * len(video.frames) / video.seconds)]
        assert difference(shown, frame_at(clip.source, clip.start + 1, shown)) < 8
    assert (club.reels.is_outdated(first), club.reels.is_outdated(reel)) == (True, False)


@pytest.mark.slow
def test_a_clip_looks_where_it_is_pointed(library, club, parent, clip):
    first = add_reel(
        library, parent, add_match(library, parent, clip), "4s square, plain, no captions"
    )
    source = frame_at(probe(clip), 0, np.zeros((90, 160)))
    for across, columns in ((0.0, slice(90)), (1.0, slice(70, None))):
        revision = club.revise(parent, first)
        (shown,) = revision.made.cut_list.clips
        revision.adjust(shown.play, 0, 2, (across, 0.5))
        run_job(library, (reel := club.reels.order(parent, revision.plan())).id)
        frame = watch(club.reels.get(reel.id).video, width=90).frames[0]
        assert difference(frame, source[:, columns]) < 6
