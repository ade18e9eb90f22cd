"""Small texts that the app, the command line and the exports share."""

import re
from contextlib import suppress

MAX_NAME = 80

# Controls but the newline, marks that reorder the text around them, and non-characters.
_UNSAFE = re.compile(
    r"[\x00-\t\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff\ufffe\uffff]"
)


def clock_text(milliseconds: int) -> str:
    """Return "4:12" or "1:04:12"."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return "1 move" or "2 moves"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def joined(*parts: str) -> str:
    """Return "9×9 · Medium", without the parts that are empty."""
    return " · ".join(filter(None, parts))


def harmless(text: str) -> str:
    """Return a text with a space for each character that a terminal or a page would act on."""
    with suppress(UnicodeError):  # An ASCII locale hands UTF-8 arguments over as surrogates.
        text = text.encode(errors="surrogateescape").decode()
    return _UNSAFE.sub(" ", text)


def one_line(text: str, limit: int = MAX_NAME) -> str:
    """Return a user's text as one harmless line, cut to `limit`."""
    return " ".join(harmless(text[: limit * 4]).split())[:limit]
