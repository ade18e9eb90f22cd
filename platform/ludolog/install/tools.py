"""Has pip or uv build or download one package, without its dependencies, into a folder."""

import os
import re
import shutil
import signal
import subprocess
import sys
import sysconfig
from collections.abc import Callable
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path
from tempfile import TemporaryFile

from ludolog.api import LudologError
from ludolog.base.words import one_line

_PIP = ("install", "--no-user", "--no-compile", "--prefer-binary", "--disable-pip-version-check")
_UV = ("pip", "install", "--refresh", "--link-mode=copy", "--no-sources", "--color=never")
_SETTINGS = {"GIT_TERMINAL_PROMPT": "0", "PIP_NO_INPUT": "1", "PIP_REQUIRE_VIRTUALENV": "0"}
_CAUSE = re.compile(r"(error|fatal|cause|Caused by|[\w.]+(Error|Exception)): |[×╰]", re.IGNORECASE)


def fetch(spec: str, target: Path, waiting: Callable[[], None], isolated: bool = True) -> None:
    """`waiting` is called often; if it raises, the tool is stopped."""
    flags = ["--no-deps", "--target", str(target), *([] if isolated else ["--no-build-isolation"])]
    command = [*_tool(spec), *flags, spec]
    with TemporaryFile() as log:
        try:
            child = subprocess.Popen(
                command,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
                env={**os.environ, **_SETTINGS},
                start_new_session=True,
                creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
            )
        except OSError as error:
            raise _no_tool(spec) from error
        try:
            while child.returncode is None:
                waiting()
                with suppress(subprocess.TimeoutExpired):
                    child.wait(0.05)
        finally:
            _stop(child)
        if child.returncode:
            log.seek(0)
            said = _cause(log.read().decode(errors="replace"))
            raise LudologError(f"Cannot get {spec}. {said}")


def _tool(spec: str) -> list[str]:
    if not sys.executable or hasattr(sys, "getandroidapilevel"):
        raise _no_tool(spec)
    # With -P, nothing in the working folder can pose as a module of pip's.
    python = [sys.executable, "-P"]
    if find_spec("pip"):
        return [*python, "-m", "pip", *_PIP]
    if uv := shutil.which("uv"):
        return [str(Path(uv).absolute()), *_UV, "--python", sys.executable]
    if wheel := _bundled_pip():
        return [*python, str(wheel / "pip"), *_PIP]
    raise _no_tool(spec)


def _bundled_pip() -> Path | None:
    """Python ships a wheel of pip for `venv`, and pip runs straight from it."""
    spec = find_spec("ensurepip")
    folders = [Path(spec.origin).with_name("_bundled")] if spec and spec.origin else []
    if system := sysconfig.get_config_var("WHEEL_PKG_DIR"):
        folders.append(Path(system))
    return next((wheel for folder in folders for wheel in folder.glob("pip-*.whl")), None)


def _no_tool(spec: str) -> LudologError:
    return LudologError(
        f"Getting {spec} takes pip or uv, and neither can run here. "
        "Install a wheel (.whl), with the wheels of what it needs in the same folder."
    )


def _stop(child: "subprocess.Popen[bytes]") -> None:
    """End a tool, and with it the build backend or git that it started."""
    if child.poll() is None:
        with suppress(OSError):
            if sys.platform == "win32":
                command = ["taskkill", "/F", "/T", "/PID", str(child.pid)]
                hidden = subprocess.CREATE_NO_WINDOW
                subprocess.run(command, capture_output=True, creationflags=hidden, check=False)
            else:
                os.killpg(child.pid, signal.SIGKILL)
        child.kill()
        child.wait()


def _cause(log: str) -> str:
    """Pick the lines of a tool's output that say what went wrong."""
    lines = [line.strip() for line in log.splitlines() if line.strip()]
    causes = [line for line in lines if _CAUSE.match(line) and "subprocess-exited" not in line]
    return one_line(" ".join(dict.fromkeys(causes or lines[-2:])), 600)
