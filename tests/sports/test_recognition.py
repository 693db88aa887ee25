"""A real clip that is read as the wrong sport says so, and one read as its own does not."""

import pytest

import matchreel
from simulation.shared import SHARED, settings_for
from tests.conftest import needs_shared

pytestmark = [needs_shared, pytest.mark.slow]
