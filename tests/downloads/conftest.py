import pytest

from simulation.servers.loopback import serving
from simulation.servers.website import Website


@pytest.fixture
def site():
    site = Website()
    with serving(site.answer) as site.url:
        yield site
