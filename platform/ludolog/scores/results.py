"""Keeps the scores file in step with the log."""

import json
from datetime import datetime
from importlib.util import find_spec

from ludolog.api import LudologError
from ludolog.base import payloads
from ludolog.base.progress import Progress
from ludolog.host import Host
from ludolog.matches.library import Library
from ludolog.scores.encrypted_file import EncryptedFile, Unreadable
from ludolog.scores.tables import Result, basis, result_of
from ludolog_storage.chain import canonical

_FEW = 50
"""So many new matches are read one by one."""


def current_results(
    host: Host, entering: str = "", progress: Progress | None = None
) -> tuple[list[Result], str]:
    """Return every finished match's result, the oldest first, and a notice about the file.

    Trouble with the file is never an error. `entering` is a match that has only just ended.
    """
    if progress:
        progress(None, "Reading the scores")
    if find_spec("cryptography") is None:  # As in a browser. The file only saves time.
        return _caught_up(host.library, []), ""
    file, fault = EncryptedFile(host.folders.data), ""
    try:
        known = _decoded(file.read())
    except Unreadable as error:
        known, fault = None, str(error)
    results = _caught_up(host.library, known or [])
    if known is None and not fault and any(r.marks and r.match != entering for r in results):
        fault = "The scores file and its key were missing"
    notices = [f"{fault}, so the tables were rebuilt from the log."] if fault else []
    if fault or results != (known or []):
        try:
            file.write(canonical(payloads.plain(results)).encode())
        except LudologError as error:
            notices.append(f"{error} The scores are safe in the log.")
    return results, " ".join(notices)


def _decoded(content: bytes | None) -> list[Result] | None:
    if content is None:
        return None
    try:
        results: list[Result] = payloads.typed(json.loads(content), list[Result])
        for result in results:
            datetime.fromisoformat(result.at)
    except (ValueError, RecursionError) as error:
        raise Unreadable("The scores file made no sense") from error
    return results


def _caught_up(library: Library, known: list[Result]) -> list[Result]:
    """A known result stands while its match is the same, and nothing else has a say in it."""
    bases = {match_id: basis(head, source) for match_id, head, source in library.ends()}
    results = {result.match: result for result in known if bases.get(result.match) == result.basis}
    new = bases.keys() - results.keys()
    if len(new) > _FEW:
        matches = library.summaries(finished=True)
    else:
        matches = [*library.related().values(), *map(library.find, new)]
    results |= {match.id: result_of(match, match.outcome) for match in matches if match.outcome}
    return sorted(results.values(), key=lambda result: (result.at, result.basis))
