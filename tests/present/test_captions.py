from datetime import datetime

import pytest

from ludolog.present.captions import ago


@pytest.mark.parametrize(
    ("then", "words"),
    [
        ("2026-03-10T11:59:30", "just now"),
        ("2026-03-10T11:59:00", "1 minute ago"),
        ("2026-03-10T10:00:00", "2 hours ago"),
        ("2026-03-09T23:00:00", "yesterday"),
        ("2026-03-04T12:00:00", "6 days ago"),
        ("2025-12-24T12:00:00", "24 December 2025"),
        ("2026-03-11T12:00:00", "11 March"),
    ],
)
def test_times_in_words(then, words):
    assert ago(then, datetime(2026, 3, 10, 12)) == words
