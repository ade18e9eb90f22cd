import re
import sys
from pathlib import Path
from types import ModuleType

import ludolog
from ludolog.api import Game
from ludolog.present import app
from tests.present.driver import Driver

PAGE = (Path(__file__).parents[2] / "docs" / "architecture.md").read_text("utf-8")


def test_the_diagram_holds_every_package():
    diagram = PAGE.split("```")[1]
    packages = [path.parent.name for path in Path(ludolog.__file__).parent.glob("*/__init__.py")]
    assert len(packages) > 10
    assert [name for name in packages if not re.search(rf"\b{name}\b", diagram)] == []


def test_the_new_screen_works_as_it_is_written(host, monkeypatch):
    module = ModuleType("ludolog.present.screens.finished")
    exec(re.search(r"```python\n(.*?)```", PAGE, re.S)[1], vars(module))
    monkeypatch.setitem(sys.modules, module.__name__, module)
    section = app.SECTIONS["history"]._replace(label="Finished", presenter="FinishedScreen")
    monkeypatch.setitem(app.SECTIONS, "finished", section)
    host.new("sudoku", {"size": 4})
    match = host.new("sliding", seed=1)
    match.play(0, match.rules.slow(Game.play_out, match.view(0)))
    with Driver(host) as ui:
        ui.go("Finished")
        assert [row["title"] for row in ui.rows().values()] == ["Sliding puzzle"]
        ui.tap("Watch Sliding puzzle")
        assert ui.model["slider"]["maximum"] == match.cursor.depth
