"""The scores file and its key.

The file is a header line, a 12-byte nonce, and the content under AES-256-GCM. The header is
authenticated too, so no byte of the file can change unnoticed.
"""

import re
import secrets
from contextlib import suppress
from pathlib import Path

from ludolog.api import LudologError
from ludolog.base.files import writing

HEADER = b"ludolog scores 1\n"
MAX_BYTES = 256 * 1024 * 1024
_NONCE = 12


class Unreadable(LudologError):
    """The scores file cannot be trusted. The text begins a sentence."""


class EncryptedFile:
    """Reads and writes the scores file in a folder, under the key beside it."""

    def __init__(self, folder: Path) -> None:
        self.file = folder / "scores.enc"
        self.key_file = folder / "scores.key"

    def read(self) -> bytes | None:
        """Return the content, or `None` if there is neither a file nor a key."""
        from cryptography.exceptions import InvalidTag
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        try:
            with self.file.open("rb") as file:
                header, nonce = file.read(len(HEADER)), file.read(_NONCE)
                too_long = self.file.stat().st_size > MAX_BYTES
                sealed = b"" if too_long else file.read()
        except FileNotFoundError as error:
            if self._key() is None:
                return None
            raise Unreadable("The scores file was missing") from error
        except OSError as error:
            raise Unreadable(f"The scores file could not be read ({error.strerror})") from error
        key = self._key()
        if key is None:
            raise Unreadable("The key of the scores file was missing or damaged")
        if header != HEADER and re.match(rb"ludolog scores \d", header):
            raise Unreadable("The scores file was edited, or is of another version")
        try:
            return AESGCM(key).decrypt(nonce, sealed, header)
        except (InvalidTag, ValueError) as error:
            raise Unreadable("The scores file was edited or damaged, or its key was") from error

    def write(self, content: bytes) -> None:
        """Replace the file, whole or not at all. A key is made if there is none."""
        from cryptography.hazmat.primitives.ciphers.aead import AESGCM

        key = self._key()
        if key is None:
            key = secrets.token_bytes(32)
            with suppress(OSError):
                self.file.parent.mkdir(parents=True, exist_ok=True)
            with writing(self.key_file, overwrite=True, private=True) as file:
                file.write(key.hex().encode() + b"\n")
        nonce = secrets.token_bytes(_NONCE)
        with writing(self.file, overwrite=True, private=True) as file:
            file.write(HEADER + nonce + AESGCM(key).encrypt(nonce, content, HEADER))

    def _key(self) -> bytes | None:
        try:
            with self.key_file.open("rb") as file:
                key = bytes.fromhex(file.read(200).decode("utf-8-sig"))
        except (OSError, ValueError):
            return None
        with suppress(OSError):
            if self.key_file.stat().st_mode & 0o077:  # As after a copy from a backup.
                self.key_file.chmod(0o600)
        return key if len(key) == 32 else None
