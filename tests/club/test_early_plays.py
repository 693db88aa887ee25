import pytest

from simulation.servers.club import eventually
from simulation.stocked_library import add_match


@pytest.mark.slow
def test_plays_are_listed_as_far_as_the_video_is_measured(library, club, parent, sample, home):
    match = add_match(library, parent, sample)
    (second_minute,) = home.glob("signals/*/picture*/60+*.npz")
    aside = second_minute.rename(home / "aside")
    early = eventually(lambda: club.early_plays.of(match))
    assert max(play.spot.second for play in early) < 40

    aside.rename(second_minute)
    eventually(lambda: any("goal" in play.description for play in club.early_plays.of(match)))
