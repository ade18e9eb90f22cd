import ast
import sys

import pytest

from tests.extras.loading import EXTRAS, GAMES


@pytest.mark.parametrize("game", GAMES)
def test_an_extra_imports_only_the_api_and_the_standard_library(game):
    (own,) = (EXTRAS / game).glob("ludolog_*")
    files = own.rglob("*.py") if own.is_dir() else [own]
    names = set()
    for node in (node for file in files for node in ast.walk(ast.parse(file.read_text("utf-8")))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names |= {prefix + alias.name for alias in node.names}
    known = {own.stem, *sys.stdlib_module_names}
    foreign = {name for name in names if name.split(".")[0] not in known}
    assert {".".join(name.split(".")[:2]) for name in foreign} == {"ludolog.api"}
