import pytest

from tests.ui.driver import Driver


@pytest.fixture
def ui(home_folder):
    """A fresh app on its home screen, at 1280 by 800, with an empty database."""
    with Driver() as driver:
        yield driver
