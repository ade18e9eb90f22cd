"""Reads text files as people really save them."""

import sys
from math import inf
from pathlib import Path

from ludolog.api._errors import LudologError

MAX_BYTES = 16 * 1024 * 1024


def read_text(path: str | Path) -> str:
    """Return a file's text with "\\n" line ends; "-" is standard input.

    It reads UTF-8, UTF-16, UTF-32 and Windows-1252. A file that is missing, binary or over
    16 MiB raises `LudologError`.
    """
    try:
        if str(path) == "-":
            data = sys.stdin.buffer.read(MAX_BYTES + 1)
        else:
            with Path(path).open("rb") as file:
                data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise LudologError(f"Cannot read {path}: {error.strerror}.") from error
    if _is_workbook(data):
        raise LudologError(
            f"{path} is a spreadsheet's workbook. Save it as CSV, or copy its cells and paste them."
        )
    if len(data) > MAX_BYTES:
        raise LudologError(f"{path} is over the limit of {MAX_BYTES >> 20} MiB.")
    text = data.decode(encoding_of(data), errors="replace")
    if "\0" in text:
        raise LudologError(f"{path} is cut off or is not a text file.")
    return clean_text(text)


def _is_workbook(data: bytes) -> bool:
    """Tell .xlsx, .ods, .numbers and .xls by the names of their parts, which are not packed."""
    if data.startswith(b"PK\3\4"):
        parts = (b"xl/workbook.", b"opendocument.spreadsheet", b"Index/CalculationEngine")
        return any(part in data for part in parts)
    return data.startswith(b"\xd0\xcf\x11\xe0") and "Workbook".encode("utf-16-le") in data


def encoding_of(start: bytes) -> str:
    """Tell the encoding of a text, or of a start of it that ends on a whole character."""
    if start.isascii() and b"\0" not in start:  # As the settings are, so a start needs no import.
        return "utf_8"
    from charset_normalizer import from_bytes

    # Left to itself it expects prose, and takes digits between no-break spaces for UTF-16.
    unmarked = ["utf_16_le", "utf_16_be"] if b"\0" in start[:4] else ["utf_8", "cp1252"]
    allowed = ["utf_16", "utf_32", *unmarked]
    readings = from_bytes(start, cp_isolation=allowed, threshold=inf, preemptive_behaviour=False)
    best = max(readings, key=lambda reading: _ascii_share(str(reading)), default=None)
    return best.encoding if best else "cp1252"


def _ascii_share(text: str) -> float:
    return len(text.encode("ascii", "ignore")) / (len(text) or 1)


def clean_text(text: str) -> str:
    """Even out line ends, and drop the invisible marks that editors and web pages leave."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return text.replace("\ufeff", "").replace("\u200b", "").removesuffix("\x1a")
