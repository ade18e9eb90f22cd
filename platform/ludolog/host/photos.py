"""The player's own photo, which games may show. The log keeps it, and the cache has its file."""

import warnings
from base64 import b64decode, b64encode
from contextlib import suppress
from importlib.util import find_spec
from io import BytesIO
from pathlib import Path

from attrs import evolve, field, frozen, validators

from ludolog.api import LudologError, Photo
from ludolog.base import payloads
from ludolog.base.files import writing
from ludolog.base.progress import Progress
from ludolog.drawing.images import upright
from ludolog.host import Host
from ludolog.matches.assets import Asset, Assets

SUFFIXES = (".jpg", ".jpeg", ".png", ".webp")
SIDE = 1200
MAX_BYTES = 64 << 20
MAX_PIXELS = 50_000_000
"""As many as are decoded. A JPEG may have more, since it is decoded at a smaller scale."""

_KIND = "photo"


@frozen
class Stored:
    """A photo as the log has it. `jpeg` is in Base64."""

    jpeg: str = field(validator=validators.matches_re("/9j/[A-Za-z0-9+/=]+"), repr=False)
    width: int = field(validator=validators.in_(range(1, SIDE + 1)))
    height: int = field(validator=validators.in_(range(1, SIDE + 1)))


def can_read() -> bool:
    """Tell whether a new photo can be taken in. It needs Pillow, which the offline app lacks."""
    return find_spec("PIL") is not None


def read(path: Path, progress: Progress | None = None) -> Stored:
    """Return a file's picture upright, scaled down and with nothing but its pixels."""
    from PIL import Image, UnidentifiedImageError

    too_large = f"{path.name} has too many pixels. Save a smaller copy of it."
    try:
        if not path.is_file():
            raise LudologError(f"There is no file {path}.")
        if path.stat().st_size > MAX_BYTES:
            raise LudologError(f"{path.name} is over the limit of {MAX_BYTES >> 20} MiB.")
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(path, formats=("JPEG", "PNG", "WEBP")) as found,
        ):
            found.draft(None, (SIDE, SIDE))
            if found.width * found.height > MAX_PIXELS:
                raise LudologError(too_large)
            picture = upright(found)
    except Image.DecompressionBombError as error:
        raise LudologError(too_large) from error
    except UnidentifiedImageError as error:
        raise LudologError(f"{path.name} is not a JPEG, PNG or WebP. Save it as one.") from error
    except (OSError, SyntaxError, ValueError) as error:
        reason = getattr(error, "strerror", None) or "it is damaged"
        raise LudologError(f"Cannot read {path.name}: {reason}.") from error
    picture.thumbnail((SIDE, SIDE), Image.Resampling.LANCZOS)
    # A new picture has none of the old one's metadata.
    bare, out = Image.new("RGB", picture.size, "white"), BytesIO()
    bare.paste(picture, mask=picture)
    bare.save(out, "JPEG", quality=85)
    return Stored(b64encode(out.getvalue()).decode(), *bare.size)


def keep(host: Host, photo: Stored) -> None:
    """Make a photo the player's, in place of any other."""
    with host.library.transaction():
        remove(host)
        Assets(host.library).add(_KIND, [payloads.plain(photo)])


def remove(host: Host) -> None:
    assets = Assets(host.library)
    for asset in assets.listed(_KIND):
        assets.change(evolve(asset, removed=True))
        with suppress(OSError):
            _file(host, asset).unlink()


def current(host: Host) -> Photo | None:
    """Return the player's photo, unless there is none, it is damaged or its file cannot be made."""
    assets = Assets(host.library)
    for asset in assets.listed(_KIND)[:1]:
        with suppress(LudologError, OSError, ValueError):
            stored: Stored = payloads.typed(assets.part(asset, 0), Stored)
            if not (path := _file(host, asset)).is_file():
                path.parent.mkdir(parents=True, exist_ok=True)
                with writing(path, overwrite=True, private=True) as file:
                    file.write(b64decode(stored.jpeg))
            return Photo(path, stored.width, stored.height)
    return None


def _file(host: Host, asset: Asset) -> Path:
    # No game's id, and so no game's cache, begins with a dot.
    return host.folders.cache / ".photos" / f"{asset.id}.jpg"
