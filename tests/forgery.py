"""Makes save files whose chains hold, but which no honest Ludolog wrote."""

import json

from ludolog_storage.chain import follow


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
