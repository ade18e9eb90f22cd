"""The pairing secret and the paired devices, in files that any of a user's programs may change.

A device has a folder, named by a hash of its token. So the token itself is only in its browser.
"""

import json
import secrets
import shutil
from collections.abc import Collection
from contextlib import suppress
from datetime import UTC, datetime
from hashlib import sha256
from pathlib import Path

from ludolog.api import LudologError, read_text
from ludolog.base.files import writing
from ludolog.base.folders import Folders
from ludolog.base.settings import SettingsFile
from ludolog.base.words import one_line
from ludolog.present.gateway import PairedDevice

_SECRET_BYTES = 16


class Pairing:
    def __init__(self, folders: Folders) -> None:
        self._folder = folders.data / "devices"

    def secret(self) -> str:
        """Return what a pairing link ends in. One that is missing or cut short is made anew."""
        with suppress(LudologError):
            if len(secret := read_text(self._folder / "secret").strip()) > _SECRET_BYTES:
                return secret
        return self._new_secret()

    def knows(self, secret: str) -> bool:
        return secrets.compare_digest(digest(secret), digest(self.secret()))

    def pair(self, kind: str) -> str:
        """Add a device, and return its token."""
        token = secrets.token_urlsafe(32)
        about = {"kind": one_line(kind, 30), "paired": f"{datetime.now(UTC):%Y-%m-%dT%H:%M:%SZ}"}
        self._write(self.folder_of(digest(token)) / "device.json", json.dumps(about))
        return token

    def is_paired(self, device: str) -> bool:
        return (self.folder_of(device) / "device.json").is_file()

    def folder_of(self, device: str) -> Path:
        return self._folder / device

    def devices(self, online: Collection[str] = ()) -> list[PairedDevice]:
        """Return them, the newest first. One whose file is damaged is listed too, to be revoked."""
        found = []
        for path in self._folder.glob("*/device.json"):
            id, kind, paired = path.parent.name, "", ""
            with suppress(LudologError, ValueError, TypeError, KeyError, RecursionError):
                about = json.loads(read_text(path))
                kind, paired = one_line(about["kind"]), one_line(about["paired"])
            player = SettingsFile(Folders.under(path.parent).settings).values.player
            found.append(PairedDevice(id, player, kind, paired, id in online))
        return sorted(found, key=lambda device: (device.paired, device.id), reverse=True)

    def revoke(self, *devices: str) -> None:
        self._new_secret()
        for device in devices:
            try:
                shutil.rmtree(self.folder_of(device))
            except FileNotFoundError:
                pass
            except OSError as error:
                raise LudologError(f"Cannot remove {error.filename}: {error.strerror}.") from error

    def _new_secret(self) -> str:
        secret = secrets.token_urlsafe(_SECRET_BYTES)
        self._write(self._folder / "secret", secret)
        return secret

    def _write(self, path: Path, text: str) -> None:
        with suppress(OSError):  # `writing` then names the cause.
            self._folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            path.parent.mkdir(exist_ok=True)
        with writing(path, overwrite=True, private=True) as file:
            file.write(text.encode() + b"\n")


def digest(secret: str) -> str:
    """Return 128 bits that stand for a secret, and do not give it away."""
    return sha256(secret.encode(errors="replace")).hexdigest()[:32]
