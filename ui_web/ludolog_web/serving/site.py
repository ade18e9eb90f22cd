"""The page's files over HTTP, and the checks that keep other sites' pages away."""

import gzip
import ipaddress
import socket
from collections.abc import Iterable
from hashlib import sha256
from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from ludolog_web.page_files import TYPES, page_files

SOCKET = "/socket"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; "
    "font-src 'self'; connect-src ws://{host} wss://{host}; base-uri 'none'; form-action 'none'; "
    "frame-ancestors 'none'"
)
_GUARDS = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Cache-Control": "no-cache",
    "Connection": "close",
}


class Site:
    """`names` are those by which this computer may be reached, besides its own and its numbers."""

    def __init__(self, names: Iterable[str]) -> None:
        own = socket.gethostname()
        names = "localhost", own, f"{own.partition('.')[0]}.local", *names
        self._names = {name.lower() for name in names}
        self._files = {f"/{name}": data for name, data in sorted(page_files().items())}
        self._packed = {path: gzip.compress(data, 6) for path, data in self._files.items()}
        self.build = sha256(b"".join(self._files.values())).hexdigest()[:16]
        """Differs whenever a file does."""

    def answer(self, request: Request) -> Response | None:
        """Return `None` to let a WebSocket open."""
        hosts, path = request.headers.get_all("Host"), request.path.partition("?")[0]
        if len(hosts) != 1 or not self._is_ours(hosts[0]):
            return _refusal(
                HTTPStatus.MISDIRECTED_REQUEST,
                "Ludolog does not know this computer by that name. Use its address in numbers, "
                "or start `ludolog web serve` with --allow-host.",
            )
        if path == SOCKET:
            ours = [f"http://{hosts[0]}"], [f"https://{hosts[0]}"]
            if request.headers.get_all("Origin") in ours:
                return None
            return _refusal(HTTPStatus.FORBIDDEN, "Only Ludolog's own page may connect.")
        path = "/index.html" if path == "/" else path
        if path not in self._files:
            return _refusal(HTTPStatus.NOT_FOUND, "There is no such page.")
        tag, policy = f'W/"{self.build}"', _POLICY.format(host=hosts[0])
        headers = {"ETag": tag, "Content-Security-Policy": policy, "Vary": "Accept-Encoding"}
        if tag in request.headers.get_all("If-None-Match"):
            return _response(HTTPStatus.NOT_MODIFIED, headers, b"")
        headers["Content-Type"] = TYPES[path.rpartition(".")[2]]
        if "gzip" not in "".join(request.headers.get_all("Accept-Encoding")):
            return _response(HTTPStatus.OK, headers, self._files[path])
        return _response(HTTPStatus.OK, {**headers, "Content-Encoding": "gzip"}, self._packed[path])

    def _is_ours(self, host: str) -> bool:
        """Another site can point a name of its own at this computer, but not a number."""
        try:
            parts = urlsplit(f"//{host}")
            name, port = parts.hostname or "", f":{parts.port}" if parts.port else ""
            if host.lower() not in (f"{name}{port}", f"[{name}]{port}") or "%" in name:
                return False
            return name in self._names or ipaddress.ip_address(name) is not None
        except ValueError:
            return False


def _refusal(status: HTTPStatus, text: str) -> Response:
    return _response(status, {"Content-Type": "text/plain; charset=utf-8"}, f"{text}\n".encode())


def _response(status: HTTPStatus, headers: dict[str, str], body: bytes) -> Response:
    headers = {**_GUARDS, **headers, "Content-Length": str(len(body))}
    return Response(status, status.phrase, Headers(headers), body)
