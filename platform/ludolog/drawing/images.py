"""Reads and checks the files of `Image` nodes. Only `pixels` needs Pillow."""

import struct
import zlib
from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from attrs import field, frozen

from ludolog.base.errors import PluginError

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

MAX_BYTES = 2 << 20
MAX_SIDE = 2048

_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"
_JPEG_FRAMES, _JPEG_SCAN = (0xC0, 0xC1, 0xC2), 0xDA


@frozen
class ImageFile:
    """`id` comes from the content, so it tells nothing of where the file is."""

    id: str
    kind: str
    width: int
    height: int
    data: bytes = field(eq=False, repr=False)


@lru_cache(maxsize=256)
def image_file(source: Path) -> ImageFile:
    """Return a picture. One that is missing, broken or too large is the game's fault."""
    try:
        with Path(source).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise _fault(source, f"cannot be read ({error.strerror})") from error
    if len(data) > MAX_BYTES:
        raise _fault(source, f"is over the limit of {MAX_BYTES >> 20} MiB")
    if not data.startswith((_PNG, _JPEG)):
        raise _fault(source, "is neither a PNG nor a JPEG")
    kind, measure = ("png", _png_size) if data.startswith(_PNG) else ("jpeg", _jpeg_size)
    try:
        width, height = measure(data)
    except (ValueError, struct.error) as error:
        raise _fault(source, "is damaged") from error
    if not (0 < width <= MAX_SIDE and 0 < height <= MAX_SIDE):
        raise _fault(source, f"is {width} by {height} pixels, and the limit is {MAX_SIDE} a side")
    return ImageFile(f"image-{sha256(data).hexdigest()[:16]}", kind, width, height, data)


def pixels(source: Path, width: int, height: int) -> "Pixels":
    """Return a picture stretched to a size, with its colours multiplied by its opacity."""
    from PIL.Image import Resampling

    return decoded(source).resize((width, height), Resampling.HAMMING)


@lru_cache(maxsize=16)
def decoded(source: Path) -> "Pixels":
    from PIL import Image, ImageOps

    try:
        found = Image.open(BytesIO(image_file(source).data), formats=("PNG", "JPEG"))
        upright = ImageOps.exif_transpose(found)  # As a browser shows it.
        if upright.mode.startswith("I"):  # Pillow would clip 16 bits of grey, not scale them.
            upright = upright.point(lambda level: level / 257)
        return upright.convert("RGBA").convert("RGBa")
    except (OSError, SyntaxError, ValueError) as error:
        raise _fault(source, "is damaged") from error


def _fault(source: Path, what: str) -> PluginError:
    """A page may show this, so it names no folder."""
    return PluginError(f"The game's board cannot be drawn: the picture {Path(source).name} {what}.")


def _png_size(data: bytes) -> tuple[int, int]:
    at, kinds = len(_PNG), list[bytes]()
    while kinds[-1:] != [b"IEND"]:
        length, kind = struct.unpack_from(">I4s", data, at)
        end = at + 8 + length
        if struct.unpack_from(">I", data, end)[0] != zlib.crc32(data[at + 4 : end]):
            raise ValueError("a wrong checksum")
        kinds.append(kind)
        at = end + 4
    if kinds[0] != b"IHDR" or b"IDAT" not in kinds:
        raise ValueError("a missing chunk")
    return struct.unpack_from(">II", data, len(_PNG) + 8)


def _jpeg_size(data: bytes) -> tuple[int, int]:
    at, size, marker = 2, None, 0
    while marker != _JPEG_SCAN:
        lead, marker, length = struct.unpack_from(">BBH", data, at)
        if lead != 0xFF:
            raise ValueError("no marker")
        if marker in _JPEG_FRAMES:
            size = struct.unpack_from(">HH", data, at + 5)
        at += 1 if marker == 0xFF else 2 + length  # A marker may be padded.
    if size is None or data.find(b"\xff\xd9", at) < 0:
        raise ValueError("no frame or no end")
    return size[1], size[0]
