"""Runs the `ludolog` command, in this process or in a real one."""

import io
import json
import subprocess
import sys
from contextlib import redirect_stderr, redirect_stdout
from typing import NamedTuple
from unittest import mock

from ludolog.cli import main

LUDOLOG = [sys.executable, "-m", "ludolog"]


class Result(NamedTuple):
    code: int
    out: str
    err: str


def run(*arguments, stdin=b""):
    """Run a command in this process, which is much quicker. An exception fails the test."""
    data = stdin.encode() if isinstance(stdin, str) else stdin
    out, err = (
        io.TextIOWrapper(io.BytesIO(), "utf-8", newline="\n", write_through=True) for _ in range(2)
    )
    source = io.TextIOWrapper(io.BufferedReader(io.BytesIO(data)), "utf-8")
    with redirect_stdout(out), redirect_stderr(err), mock.patch("sys.stdin", source):
        try:
            main([str(argument) for argument in arguments])
        except SystemExit as stop:
            code = stop.code or 0
            if isinstance(code, str):
                print(code, file=sys.stderr)
                code = 1
    return Result(code, *(stream.buffer.getvalue().decode() for stream in (out, err)))


def ok(*arguments, stdin=b""):
    """Return the output of a command that must succeed."""
    result = run(*arguments, stdin=stdin)
    assert result.code == 0, result.err
    return result.out.rstrip("\n")


def as_json(*arguments, stdin=b""):
    return json.loads(ok(*arguments, "--json", stdin=stdin))


def refused(*arguments, stdin=b""):
    """Return the one line with which a command must fail."""
    result = run(*arguments, stdin=stdin)
    assert result.code != 0, result.out
    assert len(result.err.splitlines()) == 1, result.err
    return result.err


def spawn(*arguments, **options):
    """Run a command in a process of its own."""
    command = [*LUDOLOG, *map(str, arguments)]
    options.setdefault("encoding", "utf-8")
    return subprocess.run(command, capture_output=True, timeout=300, **options)
