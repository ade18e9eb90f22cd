"""Every import path of a release still works.

A line of modules-VERSION.txt is a module of that release, and the public names that it defined.
"""

import pickle
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

import ludolog
from ludolog._moved import MOVED, Finder

RELEASED = [
    line.split()
    for path in sorted(Path(__file__).parent.glob("modules-*.txt"))
    for line in path.read_text().splitlines()
]


def python(program):
    return subprocess.check_output([sys.executable, "-W", "error", "-"], input=program, text=True)


def today(path):
    module, _, name = path.partition(":")
    return getattr(import_module(module), name) if name else import_module(module)


def test_each_module_imports_in_each_way_with_all_its_names():
    program = []
    for module, *names in reversed(RELEASED):  # So that no parent has been imported by itself.
        parent, _, last = module.rpartition(".")
        program += [f"import {module}", f"import {module} as found", f"assert found is {module}"]
        if parent:
            program += [f"from {parent} import {last} as same", "assert same is found"]
        for name in names:
            program += [f"from {module} import {name} as it", f"assert it is {module}.{name}"]
    assert python("\n".join([*program, "print('whole')"])) == "whole\n"


def test_an_old_path_gives_todays_very_object():
    assert [old for old, new in MOVED.items() if today(old) is not today(new)] == []
    assert import_module("ludolog.match").__spec__.name == "ludolog.matches.match"
    assert pickle.loads(b"cludolog.scores.vault\nVault\n.").__name__ == "EncryptedFile"


def test_no_row_hides_a_module_of_today():
    root = Path(ludolog.__file__).parents[1]
    places = [root / old.replace(".", "/") for old in MOVED if ":" not in old]
    assert [p for p in places if p.with_suffix(".py").exists() or any(p.glob("*.py"))] == []


def test_nothing_is_imported_until_it_is_asked_for():
    loaded = "print(*sorted(name for name in sys.modules if name.startswith('ludolog')))"
    output = python(f"import sys, ludolog; {loaded}; print(ludolog.clock.__name__)")
    assert output == "ludolog ludolog._moved\nludolog.matches.clock\n"


def test_a_module_may_be_split_or_lose_a_name(tmp_path, monkeypatch):
    (house := tmp_path / "house").mkdir()
    for name, code in {"__init__": "", "kept": "A = [1]", "new": "B = [2]; C = [3]"}.items():
        (house / f"{name}.py").write_text(code)
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setattr(sys, "meta_path", sys.meta_path[:])
    Finder(
        {
            "house.kept:RENAMED": "house.kept:A",
            "house.kept:B": "house.new:B",
            "house.split": "house.new",
            "house.split:A": "house.kept:A",
        }
    ).install()
    kept = import_module("house.kept")
    assert kept.RENAMED is kept.A and "house.new" not in sys.modules
    exec("from house.split import *", names := {})
    assert (names["A"], names["B"], names["C"]) == ([1], [2], [3])
    assert names["A"] is kept.A and names["B"] is kept.B
    with pytest.raises(AttributeError, match=r"'house\.kept' has no attribute 'C'"):
        _ = kept.C
    with pytest.raises(ModuleNotFoundError):
        import_module("house.never")


def test_renamed_methods_answer_to_their_old_names(host):
    record = host.new("sliding").record
    assert record.would_note("hint") is record.is_new_help("hint") is True
    journal = today("ludolog.network.journal:Journal")(host.library)
    assert journal.log is host.library.log and journal.count() == 1


def test_the_host_has_few_files_beside_its_packages():
    files = {path.name for path in Path(ludolog.__file__).parent.iterdir() if path.is_file()}
    modules = {"__init__", "__main__", "_moved", "scripting", "testing"}
    assert files == {"py.typed", *(f"{name}.py" for name in modules)}
