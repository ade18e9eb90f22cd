"""Reads text files as people really save them."""

import codecs
import sys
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
    if len(data) > MAX_BYTES:
        raise LudologError(f"{path} is over the limit of {MAX_BYTES >> 20} MiB.")
    encoding = encoding_of(data)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        if encoding != "utf-8-sig":
            raise LudologError(f"{path} is cut off or is not a text file.") from error
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise LudologError(f"{path} is not a text file.")
    return clean_text(text)


def encoding_of(start: bytes) -> str:
    """Tell a text's encoding from its first bytes."""
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        return "utf-32"
    if start.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        return "utf-16"
    match [byte == 0 for byte in start[:4]]:
        case [False, True, False, True]:
            return "utf-16-le"
        case [True, False, True, False]:
            return "utf-16-be"
    return "utf-8-sig"


def clean_text(text: str) -> str:
    """Even out line ends, and drop the invisible marks that editors and web pages leave."""
    text = text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")
    return text.replace("\ufeff", "").replace("\u200b", "").removesuffix("\x1a")
