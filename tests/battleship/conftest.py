import pytest

from ludolog.host import Host


@pytest.fixture
def host():
    with Host(bundled_only=True) as opened:
        yield opened
