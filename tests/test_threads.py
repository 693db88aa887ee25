import time

import pytest

from matchreel.threads import map_in_threads


def test_results_keep_their_order_and_steps_are_summed():
    def task(number, advance):
        time.sleep(0.02 * (3 - number))
        advance(number)
        return -number

    totals = []
    assert map_in_threads(task, [1, 2, 3], 3, totals.append) == [-1, -2, -3]
    assert totals[-1] == 6


def test_one_failure_stops_the_others():
    def task(fails, advance):
        if fails:
            raise KeyError
        for _ in range(500):
            time.sleep(0.01)
            advance(1)

    totals = []
    with pytest.raises(KeyError):
        map_in_threads(task, [False, True, False], 2, totals.append)
    assert len(totals) < 250
