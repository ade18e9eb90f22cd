"""Changes to many matches, each all or nothing. They suit a worker."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from ludolog.base.progress import Progress
from ludolog.base.words import MAX_NAME
from ludolog.host import Host


def ids(host: Host, filters: Mapping[str, Any], progress: Progress | None = None) -> set[str]:
    return {match.id for match in host.library.summaries(**filters)}


def archive(
    host: Host, matches: Sequence[str], archived: bool, progress: Progress | None = None
) -> None:
    with host.library.transaction():
        for match in _reported(matches, progress):
            host.library.archive(match, archived)


def rename(host: Host, matches: Sequence[str], name: str, progress: Progress | None = None) -> None:
    """Name matches. Several get a number each, in the order that they began."""
    library, name = host.library, name.strip()
    began = {match: library.find(match).started for match in _reported(matches, progress)}
    in_order = sorted(began, key=began.__getitem__)
    with library.transaction():
        for number, match in enumerate(_reported(in_order, progress), 1):
            tail = f" {number}" if name and len(matches) > 1 else ""
            library.rename(match, name[: MAX_NAME - len(tail)] + tail)


def _reported(matches: Sequence[str], progress: Progress | None) -> Iterator[str]:
    for done, match in enumerate(matches):
        if progress:
            progress(done / len(matches), "")
        yield match
