"""Reads and checks the files of `Image` nodes. A browser decodes them itself, with no Pillow."""

from functools import lru_cache
from hashlib import sha256
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from attrs import field, frozen

from ludolog import api
from ludolog.base.errors import PluginError

if TYPE_CHECKING:
    from PIL.Image import Image as Pixels

Part: TypeAlias = tuple[float, float, float, float]

WHOLE: Part = (0, 0, 1, 1)
MAX_BYTES = 2 << 20
MAX_SIDE = 2048

_LEAST_PART = 1 / MAX_SIDE
_PNG, _JPEG = b"\x89PNG\r\n\x1a\n", b"\xff\xd8\xff"


@frozen
class ImageFile:
    """`id` comes from the content, so it tells nothing of where the file is."""

    id: str
    kind: str
    data: bytes = field(eq=False, repr=False)


@lru_cache(maxsize=256)
def image_file(source: Path) -> ImageFile:
    """Return a picture. One that is missing, of another kind or too large is the game's fault."""
    try:
        with Path(source).open("rb") as file:
            data = file.read(MAX_BYTES + 1)
    except OSError as error:
        raise _fault(source, f"cannot be read ({error.strerror})") from error
    if len(data) > MAX_BYTES:
        raise _fault(source, f"is over the limit of {MAX_BYTES >> 20} MiB")
    if not data.startswith((_PNG, _JPEG)):
        raise _fault(source, "is neither a PNG nor a JPEG")
    kind = "png" if data.startswith(_PNG) else "jpeg"
    return ImageFile(f"image-{sha256(data).hexdigest()[:16]}", kind, data)


def shown_part(node: api.Image) -> Part:
    """Return a node's `part`, held within the picture."""
    x, y, width, height = node.part
    x, y = (min(max(edge, 0), 1 - _LEAST_PART) for edge in (x, y))
    return x, y, max(min(width, 1 - x), _LEAST_PART), max(min(height, 1 - y), _LEAST_PART)


def pixels(source: Path, width: int, height: int, part: Part = WHOLE) -> "Pixels":
    """Return a picture's part at a size, with its colours multiplied by its opacity."""
    from PIL.Image import Resampling

    whole, (x, y, across, down) = decoded(source), part
    right, bottom = min(x + across, 1), min(y + down, 1)
    box = x * whole.width, y * whole.height, right * whole.width, bottom * whole.height
    return whole.resize((width, height), Resampling.HAMMING, box)


@lru_cache(maxsize=16)
def decoded(source: Path) -> "Pixels":
    from PIL import Image

    try:
        found = Image.open(BytesIO(image_file(source).data), formats=("PNG", "JPEG"))
        if max(found.size) > MAX_SIDE:
            size = f"{found.width} by {found.height} pixels"
            raise _fault(source, f"is {size}, and the limit is {MAX_SIDE} a side")
        return upright(found).convert("RGBa")
    except (OSError, SyntaxError, ValueError, Image.DecompressionBombError) as error:
        raise _fault(source, "is damaged") from error


def upright(found: "Pixels") -> "Pixels":
    """Return an opened file's pixels as a browser shows them, in RGBA."""
    from PIL import ImageOps

    turned = ImageOps.exif_transpose(found)
    if turned.mode.startswith("I"):  # Pillow would clip 16 bits of grey, not scale them.
        turned = turned.point(lambda level: level / 257)
    return turned.convert("RGBA")


def _fault(source: Path, what: str) -> PluginError:
    """A page may show this, so it names no folder."""
    return PluginError(f"The game's board cannot be drawn: the picture {Path(source).name} {what}.")
