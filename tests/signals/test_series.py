"""Arithmetic on values that belong to seconds."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from matchreel.signals import series


@given(st.lists(st.tuples(st.integers(0, 4), st.floats(-9, 9))), st.floats(0, 1))
def test_quantiles_by_second_equal_numpys(rows, share):
    second, values = np.array([s for s, _ in rows], int), np.array([v for _, v in rows])
    expected = [
        np.quantile(values[second == s], share) if s in second else np.nan for s in range(5)
    ]
    assert series.quantiles(values, second, 5, share) == pytest.approx(
        expected, nan_ok=True, abs=1e-9
    )
