"""American football: finding plays, naming them, learning from corrections, asking for them."""

import json
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import matchreel
from benchmarks import gridiron as benchmark
from matchreel.domain.errors import VideoError
from matchreel.domain.footage import Footage
from matchreel.domain.match import Lesson
from matchreel.domain.request import Request
from matchreel.domain.signals import STEPS_A_SECOND, Signals
from matchreel.requests.reader import parse_request
from matchreel.signals.sound import sound_of
from matchreel.sports import sport_named
from matchreel.sports.american_football.learning import Learner
from matchreel.sports.american_football.prototypes import DEFAULTS, default_classifiers
from matchreel.sports.american_football.traits import Traits
from simulation import sounds
from simulation.gridiron import KINDS, Game, Rig, made_up, sample_film
from simulation.measured import source
from simulation.shared import DETECTORS, SHARED, settings_for
from tests.conftest import needs_shared
from training.gridiron import real_downs

SPORT = sport_named("american-football")


def game_of(kinds, rig=None, seed=0, lane=None, **options):
    rng = np.random.default_rng(seed)
    return Game([made_up(kind, rng, lane) for kind in kinds], rig or Rig(), seed, **options)


def read(footage):
    return SPORT.read_match(footage, Request())


def altered(game, **tables):
    return replace(game.footage, fetch_signals=lambda: replace(game.footage.signals, **tables))


def names(match):
    return [play.kind.name for play in match.plays]


@pytest.fixture(scope="module")
def match():
    return read(game_of(KINDS * 6, cuts=True).footage)


@pytest.mark.parametrize("players", ["lively", None])
@pytest.mark.parametrize("cuts", [True, False])
def test_a_game_is_split_into_plays_that_are_named(cuts, players):
    game = game_of(KINDS * 8, cuts=cuts, players=players)
    tally = benchmark.judged(game, game.footage, default_classifiers())
    found = [outcome for outcome in tally.outcomes if outcome.play]
    assert len(found) >= 50
    assert tally.extra <= 6
    assert np.mean([tally.recall(kind) for kind in KINDS]) >= 0.7
    assert np.mean([o.play.start < o.truth.snap for o in found]) >= 0.95
    assert np.mean([o.play.end > o.truth.whistle - 0.5 for o in found]) >= 0.9


@pytest.mark.parametrize(
    ("lane", "words"), [("middle_run", "through the middle"), ("end_run", "around the end")]
)
def test_a_run_has_its_lane(lane, words):
    plays = read(game_of(["long_run"] * 20, lane=lane, cuts=True).footage).plays
    right = [play for play in plays if play.counts_as(lane)]
    assert len(right) >= 14
    assert all(play.description.endswith(f"run {words}") for play in right)


@settings(max_examples=15)
@given(st.integers(0, 10**6), st.booleans(), st.sampled_from(["lively", "glued", None]))
def test_plays_are_in_order_within_their_shots_and_the_same_in_a_mirror(seed, cuts, players):
    rng = np.random.default_rng(seed)
    game = game_of(rng.choice(KINDS, 5), Rig.random(rng), seed, cuts=cuts, players=players)
    plays = read(game.footage).plays
    times = [t for p in plays for t in (p.start, p.core[0], p.moment, p.core[1], p.end)]
    assert [0, *times, game.seconds] == sorted([0, *times, game.seconds])
    assert all(0 <= play.confidence < 1 and np.isfinite(play.traits).all() for play in plays)

    camera = game.footage.signals.camera
    mirrored = read(altered(game, camera=replace(camera, pan=-camera.pan, bend=-camera.bend)))
    assert mirrored.plays == tuple(replace(p, direction=180 - p.direction) for p in plays)


def test_no_play_runs_across_a_cut():
    game = game_of(["long_pass", "long_run"] * 10, cuts=True)
    seen = ~game.footage.signals.camera.followed
    cuts = [cut for cut in game.cuts if seen[int(np.ceil(cut * STEPS_A_SECOND - 1e-6)) - 1]]
    plays = read(game.footage).plays
    assert len(cuts) >= 15
    assert not [(p, cut) for p in plays for cut in cuts if p.start + 0.01 < cut < p.end - 0.01]


def test_a_throw_that_blurs_the_picture_does_not_end_the_play():
    game = game_of(["long_pass"], seed=1)
    camera, (clear,) = game.footage.signals.camera, read(game.footage).plays
    followed = np.abs(np.arange(len(camera)) - clear.moment * STEPS_A_SECOND) > 1.5
    blurred = replace(camera, pan=camera.pan * followed, followed=followed)
    (play,) = read(altered(game, camera=blurred)).plays
    assert (play.kind.name, play.end) == ("long_pass", pytest.approx(clear.end, abs=0.5))


def test_a_whistle_that_is_heard_ends_the_play():
    game = game_of(["long_run"] * 3, wait=(20, 25))
    silent = read(game.footage).plays
    blasts = [(play.core[1] - 2.2, sounds.whistle()) for play in silent]
    heard = read(altered(game, sound=sound_of(sounds.mixed(game.seconds, blasts)))).plays
    assert heard[0].core[1] == pytest.approx(silent[0].core[1] - 1.4, abs=0.3)


def test_each_file_is_read_by_itself_and_an_idle_one_is_mentioned():
    games = [game_of(["punt"]), game_of(["long_run"], Rig(lag=1e6), players=None)]
    games.append(game_of(["long_pass"], seed=1))
    parts = tuple(source(game.seconds, number) for number, game in enumerate(games))
    match = read(Footage(parts, lambda: Signals.joined([g.footage.signals for g in games])))
    assert names(match) == ["punt", "long_pass"]
    assert [match.footage.locate(play.start)[0].number for play in match.plays] == [0, 2]
    assert match.warnings == ("I found no play in part1.mp4, so I left it out.",)


@pytest.mark.parametrize("column", ["followed", "readable"])
def test_a_blank_or_unreadable_video_is_refused(column):
    game = game_of(["long_run"] * 3)
    camera = game.footage.signals.camera
    with pytest.raises(VideoError, match="no play"):
        read(altered(game, camera=replace(camera, **{column: np.zeros(len(camera), bool)})))


def test_names_from_a_fixed_camera_are_called_guesses():
    match = read(game_of(["long_run"] * 6, Rig(lag=1e6, view=110, shake=0), cuts=True).footage)
    assert "only guesses" in match.warnings[0]


def test_what_ships_is_a_few_prototypes():
    stored = json.loads(DEFAULTS.read_text())
    assert np.shape(stored["kind"]["centres"])[:2] == (len(KINDS), 5)
    assert len(stored["kind"]["usual"]) == len(Traits._fields)


@given(st.data())
def test_the_last_word_on_a_play_holds(match, data):
    told = st.tuples(st.sampled_from(match.plays), st.sampled_from(KINDS))
    lessons = data.draw(st.lists(told, min_size=1, max_size=12))
    taught = SPORT.learn(match, [Lesson(play.traits, kind) for play, kind in lessons])
    play, kind = lessons[-1]
    assert taught.plays[match.plays.index(play)].kind.name == kind
    assert [p.core for p in taught.plays] == [p.core for p in match.plays]


def test_corrections_carry_over_to_another_game_and_spare_other_kinds():
    """This club's coach calls every kick a punt."""
    kickoffs = read(game_of(["kickoff"] * 15, cuts=True).footage).plays
    later = read(game_of(KINDS * 8, seed=1, cuts=True).footage)
    taught = SPORT.learn(later, [Lesson(play.traits, "punt") for play in kickoffs])
    changes = list(zip(names(later), names(taught), strict=True))
    assert changes.count(("kickoff", "punt")) >= 0.7 * names(later).count("kickoff") > 0
    assert sum(old != new for old, new in changes if old != "kickoff") <= 2


def test_a_lesson_is_reinforced_by_its_like_and_forgotten_in_time(match):
    kick, run = (
        np.array(match.plays[names(match).index(kind)].traits) for kind in ("kickoff", "long_run")
    )
    learner = Learner(default_classifiers().kind).taught(kick, ["punt"])
    again = learner.taught(kick + 0.001, ["punt"])
    assert len(again.concepts) == 1
    assert again.concepts[0].strength > learner.concepts[0].strength
    for _ in range(500):
        learner = learner.taught(run, ["long_run"])
    assert [KINDS[concept.answer] for concept in learner.concepts] == ["long_run"]
    assert KINDS[learner.scores(kick[None]).argmax()] == "kickoff"


@pytest.mark.parametrize("kind", ["run", "end_run", "middle_run", "kick"])
def test_a_broad_kind_or_a_lane_can_be_taught(match, kind):
    index = names(match).index("long_pass")
    assert (
        SPORT.learn(match, [Lesson(match.plays[index].traits, kind)]).plays[index].counts_as(kind)
    )


def test_lessons_that_do_not_apply_change_nothing(match):
    traits = match.plays[0].traits
    useless = [Lesson(other, "punt") for other in ((), traits[1:], (np.nan, *traits[1:]))]
    useless += [Lesson(traits, kind) for kind in ("touchdown", "highlight", "goal")]
    assert SPORT.learn(match, useless) == match


def test_a_play_that_someone_confirmed_keeps_its_name(match):
    confirmed = replace(match, plays=(replace(match.plays[0], confidence=1.0),))
    assert SPORT.learn(confirmed, [Lesson(match.plays[0].traits, "punt")]) == confirmed


@pytest.mark.parametrize(
    ("text", "ranking"),
    [
        (SPORT.example, ["long_pass", "sack"]),
        ("passes then runs", ["pass", "run"]),
        ("short passes, short runs and long runs", ["short_pass", "short_run", "long_run"]),
        ("only punts and kick-offs", ["punt", "kickoff"]),
        ("runs around the end first, then runs through the middle", ["end_run", "middle_run"]),
        ("2 min of deep passes, no kickoffs", ["long_pass"]),
    ],
)
def test_requests(text, ranking):
    assert parse_request(text, SPORT).stated.ranking == ranking


@pytest.mark.slow
def test_a_film_is_read_cut_and_corrected(tmp_path):
    video, sport = tmp_path / "game.mp4", SPORT.name
    truth = sample_film(video)
    match = matchreel.find_plays([video], sport=sport)
    assert names(match) == [down.kind for down in truth]
    for play, down in zip(match.plays, truth, strict=True):
        assert play.start < down.snap < down.whistle < play.end

    cut = matchreel.summarize([video], "only long passes and sacks", sport=sport)
    assert [clip.play.kind.name for clip in cut.clips] == ["long_pass", "sack"]
    matchreel.summarize([video], "2 is a short run", sport=sport)
    assert names(matchreel.find_plays([video], sport=sport))[1] == "short_run"


@pytest.mark.slow
@needs_shared
def test_real_ball_paths_are_named_as_well_as_by_lazarescu_and_venkatesh():
    """These paths were trained on; `benchmarks.gridiron` has the cross-validated figure."""
    tally = benchmark.simulated([(real_downs(), default_classifiers())], Rig.random, passes=1)
    assert np.mean([tally.recall(kind) for kind in benchmark.LARGE_CLASSES]) >= 0.68


@pytest.mark.slow
@needs_shared
@pytest.mark.parametrize("detector", DETECTORS)
@pytest.mark.parametrize(
    ("clip", "snap", "over", "sensible"),
    [
        ("college_all22_play", 2.7, 9.0, ("short_pass", "long_pass")),
        # A quick throw, and then a long run after the catch.
        ("amateur_sideline_deep_pass", 3.2, 12.5, ("long_pass", "long_run")),
    ],
)
def test_a_real_clip_is_one_play(clip, snap, over, sensible, detector, exported):
    """The times and the kinds are model-labelled from the frames."""
    video = SHARED / "footage" / "gridiron" / f"{clip}.mp4"
    (play,) = matchreel.find_plays(
        [video], sport=SPORT.name, settings=settings_for(detector, exported)
    ).plays
    assert play.kind.name in sensible
    assert (play.label == "play") == (play.confidence < 0.55)
    assert snap - 2 < play.core[0] < snap
    assert play.core[1] > over


@pytest.mark.slow
@needs_shared
def test_a_run_whose_snap_was_not_filmed_is_no_kickoff(exported):
    video = SHARED / "footage" / "more" / "gridiron" / "college_long_run.mp4"
    settings = settings_for("yolo", exported)
    (play,) = matchreel.find_plays([video], sport=SPORT.name, settings=settings).plays
    assert (play.kind.name, play.label) == ("other", "play")
    assert play.seconds > 10
