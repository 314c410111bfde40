import pytest

from studio.serving import CHROMIUM, chromium
from web.driving import Visits

pytest.register_assert_rewrite("web.lockstep")


@pytest.fixture(scope="module")
def browser():
    if not CHROMIUM:
        pytest.skip("Chromium is not installed")
    with chromium() as running:
        yield running


@pytest.fixture
def visit(browser, tmp_path):
    """Every test also shows that its pages ask for nothing and have no error."""
    visits = Visits(browser, tmp_path, offline=True)
    yield visits
    visits.close()
    assert not visits.complaints
