"""Makes save files and backups whose chains hold, but which no honest Ludolog wrote."""

import gzip
import json
from hashlib import sha256

from ludolog_storage.chain import follow


def sealed(text):
    """Return the backup that has these lines."""
    return gzip.compress(text + b'{"sha256":"%s"}\n' % sha256(text).hexdigest().encode(), 1)


def text_of(path):
    """Return a backup's lines without its seal."""
    return b"".join(gzip.decompress(path.read_bytes()).splitlines(True)[:-1])


def forged(save, edit):
    """Return a one-match save file, after `edit(kind, payload)` has changed each payload."""
    header, opening, *events = map(json.loads, save.splitlines())
    last = None
    for event in events:
        edit(event["kind"], event["payload"])
        last = follow(last, event["kind"], event["payload"], event["clock"])
        event.update(at=last.at, hash=last.hash)
    opening["head"] = last.hash
    return "".join(json.dumps(line) + "\n" for line in (header, opening, *events))
