import io

import pytest

from ludolog.exports import Export, Look
from tests.host.toys import install


@pytest.fixture
def games(extras, host):
    """A host with the bundled games, the extras and the toys."""
    return install(host)


@pytest.fixture
def export(games):
    """Return the bytes of matches in a format. The notes are left in `export.notes`."""

    def write(format, *matches, progress=None, **look):
        out = io.BytesIO()
        summaries = [games.library.find(match.id) for match in matches]
        write.notes = Export(games, summaries, format, Look(**look)).write(out, progress)
        return out.getvalue()

    return write
