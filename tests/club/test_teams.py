"""Rosters, tags, live taps and consent, as the club keeps them."""

import time
from dataclasses import replace
from datetime import UTC, date, datetime

import pytest

from matchreel.club.live import Button
from matchreel.domain.errors import AmbiguousError, NotAllowedError, RequestError
from matchreel.domain.footage import Spot
from matchreel.domain.match import Mark
from matchreel.domain.roster import read_roster
from matchreel.editing.marks import apply_marks
from matchreel.library.taps import tapped_notes
from matchreel.requests.echo import echo
from matchreel.sports.soccer import SPORT
from simulation.measured import source
from simulation.plays import match_of, play
from simulation.stocked_library import add_match, add_reel
from simulation.two_teams import two_teams
from tests.conftest import files_holding, on_both_databases

OURS, THEIRS = Button("", "goal", "us"), Button("", "goal", "them")


@pytest.mark.parametrize(
    "typed",
    [
        "7 Leo\n4 Mia B",
        "Leo 7, Mia B 4",
        "#7 - leo\r\n\r\n#4 - mia b\r\n",
        "No\tFirst name\n7\tLeo\n4\tMia B",
        "Leo,7\nMia B.,4",
        "7. LEO; 4. Mia B",
        "Leo (7) and Mia B (4)",
    ],
)
def test_a_roster_as_it_is_pasted(typed):
    assert read_roster(typed) == {"Leo": 7, "Mia B": 4}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [("Mia 4\nmia 9", "add an initial"), ("Leo 07700900123", "cannot read"), (" ", "each line")],
)
def test_an_unclear_roster_names_the_cause(typed, cause):
    with pytest.raises(RequestError, match=cause):
        read_roster(typed)


@pytest.mark.parametrize(
    ("text", "understood"),
    [
        ("my son's goals", "60 s, only Leo's goals"),
        ("90s of my boy", "90 s, only Leo's plays"),
        ("her best bits", "60 s, only Leo's plays"),
        ("my son's team", "60 s, only our plays"),
        ("30s for my son", "30 s"),
        ("Chance's goals", "60 s, only Chance's goals"),
        ("30s of Chance", "30 s, only Chance's plays"),
        ("chances first", "60 s, chances first"),
        ("Will's saves please", "60 s, only Will's saves"),
        ("2 min max", "2 min"),
        ("only Max", "60 s, only Max's plays"),
        ("leave out Max", "60 s, without Max"),
        ("3 is leo's goal", "60 s, 3 is a goal, 3 is Leo"),
        ("2 is not Leo", "60 s, 2 is not Leo"),
        ("tag Mia A in 2", "60 s, 2 is Mia A"),
    ],
)
def test_names_are_the_teams_own(club, parent, text, understood):
    club.teams.enrol(club.members.owner(), "Leo, Will, Max, Chance, Mia A, Mia B")
    (seen := club.seen_by(parent)).teams.claim(parent, club.teams.child_called("leo").id)
    message = seen.reels.parse(text, SPORT)
    assert echo(message.stated, message.corrections, SPORT) == understood
    with pytest.raises(AmbiguousError, match="Which Mia"):
        seen.reels.parse("Mia's goals", SPORT)


def test_several_parents_tap_one_goal(library, club, parent):
    other, noon = club.members.admit(7, "Another"), datetime(2025, 5, 3, 12, tzinfo=UTC)
    taps = [(parent, OURS, 100), (parent, OURS, 102), (other, OURS, 135), (other, THEIRS, 140)]
    for member, button, second in [*taps, (parent, OURS, 190), (parent, OURS, 9000)]:
        club.live.tap(member, button, noon.timestamp() + second)
    parts, day = [source(600, recorded_at=noon)], noon.astimezone().date()
    with library.session() as session:
        notes = tapped_notes(session, 1, parts, day).values()
        assert not tapped_notes(session, 1, parts, date(2025, 5, 10))
    assert [(n.team, n.when.seconds % 900) for n in notes] == [
        ("us", 100),
        ("them", 140),
        ("us", 190),
    ]

    club.live.tap(parent, OURS, time.time() - 60)
    club.live.tap(parent, THEIRS)
    club.live.take_back(parent)
    assert club.live.report(SPORT)[0] == "Us 1\u20130 Them"


@pytest.mark.slow
def test_tags_a_hidden_child_and_a_withdrawn_stretch(library, club, sample, home):
    both = two_teams(library, club, sample)
    parent, coach, wombats = both.member("parent"), both.member("coach"), both.seen_by("coach")

    def shown(text, reel=both.reel):
        (revision := club.revise(parent, reel)).hear(text)
        return revision.made.cut_list.clips

    first, second, *_ = shown("60s")
    revision = club.revise(parent, both.reel)
    for clip, name in ((first, "Mia B"), (second, "Mia"), (second, "Quentin")):
        revision.tag(clip.play, name, on=True)
    assert [clip.moment for clip in shown("60s of Mia")] == [second.moment]
    outsider = both.member("outsider")
    with pytest.raises(RequestError, match='do not know who "Mia"'):
        add_reel(library, outsider, add_match(library, outsider, sample), "10s of Mia")

    of_quentin = add_reel(library, parent, both.match, "4s of Quentin")
    wombats.teams.hide(coach, wombats.teams.child_called("Mia B").id, hidden=True)
    latest = add_reel(library, parent, both.match, "4s")
    assert first.moment not in [clip.moment for clip in shown("3 min", latest)]
    with pytest.raises(NotAllowedError, match="approval"):
        both.seen_by("parent").shares.link_to(parent, latest.id)

    wombats.consent.take_down_stretch(parent, both.match, 60, 80)
    for text in ("3 min", "add 1:10", "add 1:22", "start 1 earlier by 60s"):
        assert not any(clip.start < 80 and clip.end > 60 for clip in shown(text, latest))

    wombats.teams.remove_child(coach, wombats.teams.child_called("Quentin").id)
    assert (club.reels.find(of_quentin.id), files_holding(home, "Quentin")) == (None, [])
    assert club.reels.find(latest.id)


@pytest.mark.slow
def test_the_kit_is_remembered(library, club, parent, sample, clip):
    add_reel(library, parent, add_match(library, parent, clip), "4s, we're in blue")
    owner = club.members.owner()
    reel = add_reel(library, owner, add_match(library, owner, sample), "4s of our attacks")
    assert (reel.playable, reel.draft.request.our_colour) == (True, "blue")


@on_both_databases
def test_one_person_is_one_member(library, club):
    owner = club.members.owner()
    lions = club.teams.add(owner, "Lions")
    code = club.invitations.make(owner)
    on_page = club.members.join(code, "Yvonne", "a form")
    assert club.members.join(code, "Yvonne", "a form") == on_page
    for name in ("yvonne", "The Owner", "coach"):
        with pytest.raises(RequestError):
            club.members.join(code, name, name)
    club.live.tap(club.members.admit(77, "Yvonne K", lions.id), OURS)
    linking = club.invitations.linking_code(on_page)
    linked = club.members.redeem(linking, 77, "")
    assert (linked.id, linked.teams, len(club.members.all())) == (on_page.id, (1, lions.id), 2)
    assert club.members.redeem(linking, 78, "") is None

    club.seen_by(owner, lions.id).members.remove(linked.id, owner)
    assert (club.members.admit(77, "", lions.id), club.members.find(77).teams) == (None, (1,))
    club.members.remove(linked.id, owner)
    assert (club.members.find(77), club.members.invited_team(code)) == (None, None)


@pytest.mark.slow
def test_a_link_stays_shut_whatever_happens_to_the_roster(library, club, clip):
    both = two_teams(library, club, clip)
    parent, coach, team = both.member("parent"), both.member("coach"), both.seen_by("coach")
    token = team.shares.link_to(parent, both.reel.id).token
    quentin, mia = (team.teams.child_called(name).id for name in ("Quentin", "Mia"))
    team.teams.hide(coach, quentin, hidden=True)
    assert club.shares.find(token) is None
    team.consent.approve(coach, both.reel, given=True)
    assert club.shares.find(token)
    team.teams.hide(coach, mia, hidden=True)
    assert club.shares.find(token) is None
    with pytest.raises(NotAllowedError, match="not to be shown"):
        both.seen_by("parent").reels.parse("30s of Mia", SPORT)

    revision = club.revise(parent, both.reel)
    (shown,) = revision.made.cut_list.clips
    revision.tag(shown.play, "Zoe", on=True)
    team.teams.enrol(coach, "Zoë")
    team.teams.hide(coach, zoe := team.teams.child_called("Zoe").id, hidden=True)
    with pytest.raises(NotAllowedError):
        both.seen_by("parent").reels.parse("1 is not Zoe", SPORT)
    for child in (zoe, quentin, mia):
        team.teams.remove_child(coach, child)
    assert (club.shares.find(token), club.reels.get(both.reel.id).withheld) == (None, True)


@pytest.mark.slow
def test_each_takedown_counts_and_holds_a_match_in_its_team(library, club, clip):
    both = two_teams(library, club, clip)
    owner, parent, (_, lions) = both.member("owner"), both.member("parent"), club.teams.all()
    club.consent.take_down_stretch(both.member("coach"), both.match, 0, 12)
    for _ in range(2):
        club.consent.take_down_reel(parent, club.reels.get(both.reel.id), "a match")
    first, second = club.consent.undecided(owner)
    club.consent.decide(owner, first.id, "restore")
    assert club.reels.get(both.reel.id).withheld
    with pytest.raises(RequestError, match="decide that first"):
        club.matches.move(owner, both.match, lions.id)
    club.consent.decide(owner, second.id, "restore")
    club.matches.move(owner, both.match, lions.id)
    assert both.seen_by("outsider").reels.find(both.reel.id)
    assert both.seen_by("parent").reels.find(both.reel.id) is None

    spare = club.teams.add(owner, "Spare")
    club.seen_by(owner, spare.id).teams.remove(owner)
    assert not club.teams.exists(spare.id)


def test_an_added_moment_does_not_take_a_tag_away():
    match = match_of([play("attack"), play("build_up"), play("attack")])
    spot = Spot("part0", match.plays[1].moment)
    marks = [
        Mark(spot, None, "tag", name="Sam"),
        Mark(replace(spot, second=spot.second + 6), None, "add"),
    ]
    assert [p.moment for p in apply_marks(match, marks, SPORT).plays if p.people] == [spot.second]
