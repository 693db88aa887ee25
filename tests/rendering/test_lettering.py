"""What is burnt into a reel, and where."""

import io
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from matchreel.domain.cut_list import Card
from matchreel.domain.heading import Heading
from matchreel.rendering.canvas import Canvas
from matchreel.rendering.captions import Caption, Cell, captions_of
from matchreel.rendering.cards import CardPlan
from matchreel.rendering.lettering import Layout, drawable
from matchreel.video.probe import probe
from simulation.plays import play
from tests.selection.test_extras import goal, reel

SIZES = [(1280, 720), (720, 1280), (720, 720), (96, 54)]


def words(cut_list, second):
    clip = next(clip for clip in cut_list.shown if clip.at <= second < clip.until)
    shown = (c for c in captions_of(clip, cut_list) if c.strength(second - clip.at))
    return [cell.text for caption in shown for cell in caption.cells if cell.text]


@pytest.mark.parametrize(
    ("details", "said"),
    [
        ({"kind": "goal", "confidence": 0.95}, []),
        ({"kind": "goal", "confidence": 0.95, "timed": True}, ["23'"]),
        ({"kind": "goal", "confidence": 1}, ["GOAL"]),
        ({"kind": "corner", "confidence": 0.95, "timed": True}, ["23'", "Corner"]),
        ({"kind": "corner", "confidence": 0.6}, []),
        ({"kind": "build_up", "confidence": 0.95}, []),
        ({"kind": "chance", "fixture": "3 May, Reds v Blues"}, ["3 May, Reds v Blues"]),
    ],
)
def test_only_what_is_known_is_said(details, said):
    cut_list = reel([play(team="red", minute="23'", **details)], "16s")
    assert list(dict.fromkeys(w for second in range(16) for w in words(cut_list, second))) == said


def test_the_score_changes_just_after_each_goal():
    plays = [goal("blue"), goal("red"), goal("red")]
    cut_list = reel(plays, "90s", heading=Heading("Tigers", "Rovers", "2\u20131"))
    for clip, scores in zip(cut_list.clips, ("0001", "0111", "1121"), strict=True):
        moment = clip.at + clip.moment - clip.start
        before, after = words(cut_list, moment - 0.1), words(cut_list, moment + 2)
        assert before == ["Tigers", " \u2013 ".join(scores[:2]), "Rovers"]
        assert after == ["Tigers", " \u2013 ".join(scores[2:]), "Rovers", "GOAL"]
    assert words(cut_list, cut_list.replays[-1].at) == [*after[:3], "REPLAY"]
    unscored = replace(cut_list, request=replace(cut_list.request, scoreboard=False))
    assert words(unscored, moment - 0.1) == []


@pytest.mark.parametrize(
    ("name", "drawn"),
    [
        ("Ümit Łódź Ελλάς Зенит", "Ümit Łódź Ελλάς Зенит"),
        ("Tigers \U0001f42f\u26bd\ufe0f U10", "Tigers U10"),
        ("\U0001f468\u200d\U0001f469\U0001f3fd \U0001f1e7\U0001f1f7", ""),
        ("東京 FC", ""),
        ("मोहन", ""),
        ("<b>^_^ `FC`", "<b>^_^ `FC`"),
    ],
)
def test_a_name_is_drawn_properly_or_left_out(name, drawn):
    assert drawable(name) == drawn


@pytest.mark.parametrize("size_wh", SIZES)
@pytest.mark.parametrize("at_top", [True, False])
def test_a_long_caption_keeps_clear_of_the_edges_and_of_apps_buttons(size_wh, at_top):
    frame = np.full((*size_wh[::-1], 3), 128, np.uint8)
    Caption((Cell("W" * 90),), at_top).plate(Layout(size_wh)).draw_on(frame)
    rows, columns = np.nonzero((frame != 128).any(axis=2))
    top, bottom, side = (0.12, 0.77, 0.13) if size_wh == (720, 1280) else (0.02, 0.98, 0.02)
    assert top < rows.min() / size_wh[1] <= rows.max() / size_wh[1] < bottom
    assert side < columns.min() / size_wh[0] < columns.max() / size_wh[0] < 1 - side


@pytest.mark.parametrize("size_wh", SIZES)
@pytest.mark.parametrize("name", ["Reds", "W" * 40, "東京"])
def test_a_card_and_its_crest_fit(size_wh, name, clip):
    Image.new("RGB", (40, 60), "magenta").save(crest := io.BytesIO(), "PNG")
    card = Card(2, "Full time", name, name, "3\u20131", "9 May 2026")
    plan = CardPlan(card, crest.getvalue(), probe(clip), 1, 1, Canvas(size_wh, 30))
    (frame,) = plan.frames(lambda _: None)
    lit = frame.max(axis=2) > 140
    assert not lit[:, [0, -1]].any()
    assert not lit[[0, -1]].any()
    assert (frame == (255, 0, 255)).all(axis=2).any()
