import pytest

from tests.present.driver import Driver


@pytest.fixture
def ui(home_folder):
    """Fresh presenters on Home, with an empty database and no window."""
    with Driver() as driver:
        yield driver
