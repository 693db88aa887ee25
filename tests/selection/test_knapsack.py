"""The knapsack, against brute force."""

from itertools import product

from hypothesis import given
from hypothesis import strategies as st

from matchreel.selection.knapsack import Option, best_options

offers = st.lists(
    st.builds(Option, st.integers(1, 60), st.integers(1, 99)), min_size=1, max_size=3, unique=True
)


@given(
    st.lists(offers, min_size=1, max_size=6),
    st.integers(1, 150),
    st.integers(0, 2),
    st.integers(0, 90),
)
def test_the_knapsack_equals_brute_force(plays, room, required, reach):
    required = range(min(required, len(plays)))
    worths = [
        sum(offer.worth for offer in choice if offer)
        for choice in product(*([None, *offers] for offers in plays))
        if sum(offer.tenths for offer in choice if offer) <= room
        and all(choice[index] for index in required)
        and sum(max(o.tenths for o in plays[i]) for i, offer in enumerate(choice) if offer) >= reach
    ]
    taken = best_options(plays, room, required, reach)
    assert (taken is None) == (not worths)
    if worths:
        assert sum(offer.worth for offer in taken.values()) == max(worths)
        assert sum(offer.tenths for offer in taken.values()) <= room
