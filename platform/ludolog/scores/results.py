"""Keeps the scores file in step with the log."""

import json
from datetime import datetime

from ludolog.api import LudologError
from ludolog.base import payloads
from ludolog.base.progress import Progress
from ludolog.host import Host
from ludolog.matches.library import Library
from ludolog.scores.encrypted_file import EncryptedFile, Unreadable
from ludolog.scores.tables import Result, result_of
from ludolog_storage.chain import canonical


def current_results(
    host: Host, entering: str = "", progress: Progress | None = None
) -> tuple[list[Result], str]:
    """Return every finished match's result, the oldest first, and a notice about the file.

    Trouble with the file is never an error. `entering` is a match that has only just ended.
    """
    if progress:
        progress(None, "Reading the scores")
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
    """A finished match never changes or leaves the log. So if the log has our last result, and
    those since then make up its count, nothing else is new. Otherwise all is read again, as after
    the import of an old match, a clock set back or a change of database."""
    if known:
        recent = _results(library, datetime.fromisoformat(known[-1].at))
        merged = [result for result in known if result.at < known[-1].at] + recent
        if known[-1] in recent and len(merged) == library.count(finished=True):
            return merged
    return _results(library, None)


def _results(library: Library, since: datetime | None) -> list[Result]:
    matches = reversed(library.summaries(finished=True, since=since))
    return [result_of(match, match.outcome) for match in matches if match.outcome]
