"""Small texts that the app, the command line and the exports share."""

import unicodedata

MAX_NAME = 80


def clock_text(milliseconds: int) -> str:
    """Return "4:12" or "1:04:12"."""
    minutes, seconds = divmod(milliseconds // 1000, 60)
    hours, minutes = divmod(minutes, 60)
    return f"{hours}:{minutes:02}:{seconds:02}" if hours else f"{minutes}:{seconds:02}"


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return "1 move" or "2 moves"."""
    return f"{number:,} {noun if number == 1 else plural or noun + 's'}"


def one_line(text: str, limit: int = MAX_NAME) -> str:
    """Return a user's text cut to `limit`, with a space for each control character."""
    kept = (" " if unicodedata.category(c) in ("Cc", "Cs") else c for c in text[: limit * 4])
    return " ".join("".join(kept).split())[:limit]
