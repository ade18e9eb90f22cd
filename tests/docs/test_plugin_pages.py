"""The pages for plugin authors stay true."""

import inspect
import re
import sys
from types import ModuleType

from attrs import fields, has

from ludolog import api, testing
from ludolog.api import _hooks, kit
from ludolog.engine.montecarlo import BUDGETS
from tests.extras.loading import EXTRAS

ROOT = EXTRAS.parents[1]


def page(name):
    return (ROOT / "docs" / name).read_text("utf-8")


def blocks(name, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page(name), re.DOTALL | re.MULTILINE)


def signature(name, value):
    """Return "name(a, *, b)", without the fields that every node has."""
    common = ("label", "move", "opacity") if value in api.Node.__subclasses__() else ("self",)
    parameters = [p for p in inspect.signature(value).parameters.values() if p.name not in common]
    bare = [p.replace(annotation=p.empty, default=p.empty) for p in parameters]
    return f"{name}{inspect.Signature(bare)}"


def public_names():
    for name in api.__all__:
        value = getattr(api, name)
        has_fields = isinstance(value, type) and has(value) and fields(value)
        yield signature(name, value) if has_fields else name
    for owner in (api.Game, _hooks):
        for name, value in vars(owner).items():
            if inspect.isfunction(value) and not name.startswith("_"):
                yield signature(name, value)
    yield from api.Game.__annotations__
    yield from api.Role.__members__
    yield from (signature(name, getattr(testing, name)) for name in testing.__all__)


def test_the_reference_has_every_public_name_with_its_parameters():
    text = page("api.md")
    missing = [name for name in public_names() if not re.search(rf"`@?{re.escape(name)}[`(]", text)]
    assert missing == []


def test_the_kits_page_has_every_name_with_its_parameters():
    members = {name: getattr(kit, name) for name in kit.__all__}
    members |= {n: it for kind in (kit.Grid, kit.Effort) for n, it in vars(kind).items()}
    wanted = [
        signature(name, it) if inspect.isfunction(it) else name
        for name, it in members.items()
        if name in kit.__all__ or (inspect.isfunction(it) and not name.startswith("_"))
    ]
    assert [it for it in wanted if not re.search(rf"`{re.escape(it)}[`(]", page("kit.md"))] == []


def test_the_tutorial_is_the_extra_and_passes_the_check(monkeypatch, tmp_path):
    code = "\n".join(blocks("writing-a-game.md", "python"))
    source = (EXTRAS / "lights-out" / "ludolog_lights_out.py").read_text("utf-8")
    assert list(filter(None, code.splitlines())) == list(filter(None, source.splitlines()))
    (tmp_path / "tutorial.py").write_text(code, "utf-8")
    monkeypatch.syspath_prepend(tmp_path)
    monkeypatch.setitem(sys.modules, "tutorial", module := ModuleType("tutorial"))
    exec(code, vars(module))
    (game,) = module.ludolog_games()
    testing.check_game(game, matches=1)


def test_the_guide_gives_the_opponents_real_budgets():
    text = " ".join(page("writing-a-game.md").split())
    assert all(f"{moves:,} (`{level}`)" in text for level, moves in BUDGETS.items())
