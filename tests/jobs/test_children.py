"""A worker's children, as real processes."""

import os

import psutil
import pytest

from matchreel.jobs import child
from matchreel.jobs.child import Children
from matchreel.jobs.queue import Task
from matchreel.jobs.runner import Answer, Result
from matchreel.library.tables import Stage
from simulation.servers.club import eventually

pytestmark = pytest.mark.slow
NOTHING_TO_DO = Task("gone", 0, Stage.FETCH)


def runners():
    children = psutil.Process(os.getpid()).children()
    return [p for p in children if "matchreel.jobs.runner" in p.cmdline()]


def test_one_child_does_a_run_of_tasks_and_then_ends(library, monkeypatch):
    monkeypatch.setattr(child, "IDLE_SECONDS", 1)
    children, used = Children(), set()
    for _ in range(3):
        assert children.run(Stage.FETCH, NOTHING_TO_DO, lambda: True) == Answer(Result.DONE)
        used |= set(runners())
    assert len(used) == 1
    eventually(lambda: not runners())


def test_a_child_that_dies_or_is_not_wanted_is_not_used_again(library):
    children = Children()
    assert children.run(Stage.FETCH, NOTHING_TO_DO, lambda: False) is None
    assert not runners()
    children.run(Stage.FETCH, NOTHING_TO_DO, lambda: True)
    runners()[0].kill()
    assert children.run(Stage.FETCH, NOTHING_TO_DO, lambda: True).result == Result.FAILED
    assert not runners()
    assert not children.are_busy(Stage.FETCH)
