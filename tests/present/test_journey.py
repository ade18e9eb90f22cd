import json
import subprocess
import sys
from pathlib import Path

from ludolog.host import savefile


def test_every_bundled_game_is_played_replayed_and_exported_with_no_toolkit(host, tmp_path):
    command = [sys.executable, "-m", "tests.present.journey", tmp_path]
    run = subprocess.run(command, capture_output=True, text=True, cwd=Path(__file__).parents[2])
    assert run.returncode == 0, run.stderr
    report = json.loads(run.stdout)
    assert "kivy" not in report["modules"]
    assert list(report["games"]) == [rules.info.title for rules in host.catalog.games.values()]
    for game, rules in host.catalog.games.items():
        (summary,) = host.library.summaries(game=game)
        files = {path.suffix: path for path in tmp_path.glob(f"{game}-*-{summary.id}.*")}
        assert set(files) == {".jsonl", ".html", ".svg", ".csv"}
        (saved,) = savefile.read(host, files[".jsonl"])
        assert saved.record.last.hash == summary.head
        assert summary.moves > 0
        assert report["games"][rules.info.title] == {
            "ending": saved.playback.ending.headline,
            "replayed": [summary.moves, summary.moves],
        }
