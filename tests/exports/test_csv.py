import csv
import io
import re
import tracemalloc
from pathlib import Path
from random import Random

import pandas
import pytest
from hypothesis import given
from hypothesis import strategies as st

from ludolog.api import REFEREE
from ludolog.exports import Export
from ludolog.exports.rows import COLUMNS, inert
from tests.exports.playing import GAMES, NAME, begun, branched, endless, finished, play
from tests.host.toys import Count, add, install


def rows(data, delimiter=","):
    text = io.StringIO(data.decode("utf-8-sig"), newline="")
    return list(csv.reader(text, delimiter=delimiter))


@pytest.mark.parametrize("name", ["NA", "None", "nan", "007", "True"])
def test_the_manuals_recipe_finds_abandoned_moves_and_keeps_every_name(
    games, export, name, tmp_path, monkeypatch
):
    (tmp_path / "events.csv").write_bytes(export("csv", branched(games, "sliding", name)))
    monkeypatch.chdir(tmp_path)
    manual = (Path(__file__).parents[2] / "docs" / "exports.md").read_text("utf-8")
    exec(manual.partition("```python")[2].partition("```")[0], found := {})
    assert list(found["moves"].player) == [name] * 4
    assert list(found["taken_back"].move) == [3]
    assert found["events"].player.isna().any() and found["events"].parent.dtype == "Int64"


@pytest.mark.parametrize("game", GAMES)
def test_pandas_reads_a_row_an_event(games, export, game):
    match = play(branched(games, game, NAME))
    table = pandas.read_csv(
        io.BytesIO(export("csv", match)), parse_dates=["at"], dtype={"match": str, "notation": str}
    )
    events = list(games.library.events(match.id))
    assert tuple(table.columns) == COLUMNS and export.notes == []
    assert list(table.kind) == [event.kind for event in events]
    assert list(table.event) == list(range(len(events)))
    assert list(table.seconds) == [event.clock / 1000 for event in events]
    assert list(table["at"]) == [pandas.Timestamp(event.at) for event in events]
    assert set(table.match) == {match.id} and NAME in set(table.player)
    moves = table[table.kind == "moved"]
    positions = list(match.record.positions.values())[1:]
    viewer = REFEREE if match.rules.secrets else 0
    assert list(moves.description) == [inert(match.describe(p, viewer)) for p in positions]
    assert list(moves.notation) == [inert(match.rules.write_move(p.move)) for p in positions]
    assert not moves.on_line.all()
    depth = match.record.positions[max(match.record.bookmarks)].depth
    assert f"Bookmark at move {depth}: {NAME}" in set(table.description)


@pytest.mark.parametrize("seed", range(10))
def test_the_rows_give_the_tree_and_its_current_line(games, export, seed):
    match, rng, depths = games.new("count"), Random(seed), [0]
    for _ in range(40):
        target = rng.choice(list(match.record.positions.values()))
        if rng.random() < 0.3 and target is not match.cursor:
            match.jump(target)
        else:
            add(match, rng.randint(1, 3))
        depths.append(match.cursor.depth)
    table = pandas.read_csv(io.BytesIO(export("csv", match)))
    assert list(table.move) == depths
    moves = table[table.kind == "moved"]
    assert list(moves.parent) == [p.parent.seq for p in match.record.positions.values() if p.parent]
    assert list(moves[moves.on_line.astype(bool)].event) == [p.seq for p in match.cursor.line()[1:]]


@pytest.mark.parametrize(
    "name",
    [
        "=1+1",
        "+1",
        "-1+2",
        "@SUM(A1)",
        "\t=1",
        " =1",
        "\r=1",
        "a;=1+1",
        'a;"=1',
        "a\n=1",
        "\uff1d1",
    ],
)
def test_no_cell_can_act_as_a_formula(games, export, name):
    match = play(begun(games, "2048", name=name), 2)
    match.bookmark(name)
    data = export("csv", match)
    for delimiter in ",;\t":
        cells = [cell for row in rows(data, delimiter) for cell in row]
        assert not [cell for cell in cells if re.match(r"\s*[-=+@\uff1d]", cell)]
    assert len(rows(data)) == 1 + match.record.last.seq + 1


@given(st.text("=+-@;\"' \t\r\na1\ud800"))
def test_guarding_adds_only_apostrophes(text):
    guarded = inert(text)
    assert not re.search(r'(^|;)[\s"]*[-=+@]', guarded)
    assert re.sub(r"['\s]", "", guarded) == re.sub(r"['\s\ud800]", "", text)


def test_a_match_whose_plugin_is_missing_still_exports(games, export):
    over, unfinished = finished(games, "sliding"), play(begun(games, "battleship"), 3)
    saved = export("jsonl", over, unfinished)
    games.catalog.games.clear()
    assert export("jsonl", over, unfinished) == saved
    table = pandas.read_csv(io.BytesIO(export("csv", over, unfinished)), dtype=str)
    assert len(table) == over.record.last.seq + unfinished.record.last.seq + 2
    assert table.notation[1] == f'slide {{"tile":{over.record.positions[1].move.tile}}}'
    assert table[table.game == "battleship"].notation.isna().all()
    assert len(export.notes) == 2 and "'sliding' is not installed" in export.notes[0]


def test_a_game_that_raises_costs_only_the_words(games, export):
    class Broken(Count):
        def describe(self, before, seat, move, after):
            return f"{6 // (3 - move.amount)}"

    match = add(games.new("count"), 1, 3, 2)
    install(games, Broken())
    assert [row[-1] for row in rows(export("csv", match))[2:]] == ["3", "", ""]
    assert "from event 2" in export.notes[0]


def test_memory_does_not_grow_with_the_match(games, tmp_path, monkeypatch):
    monkeypatch.setattr("ludolog_storage.log.PAGE", 100)
    peaks = []
    for length in (10, 300, 3000):  # The first run fills the caches.
        job = Export(games, [games.library.find(endless(games, length).id)], "csv")
        tracemalloc.start()
        job.save(tmp_path / f"{length}.csv")
        peaks.append(tracemalloc.get_traced_memory()[1])
        tracemalloc.stop()
    assert peaks[2] < 1.2 * peaks[1]
