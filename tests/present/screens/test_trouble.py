from ludolog.host import Host
from tests.present.driver import Driver


def test_a_damaged_database_is_explained_and_kept_aside(home_folder):
    home_folder.mkdir()
    junk = b"not a database" * 1000
    (home_folder / "ludolog.db").write_bytes(junk)
    with Driver() as ui:
        assert ui.sees("Your matches cannot be opened")
        ui.tap("Try again")
        assert ui.sees("Your matches cannot be opened")
        ui.tap("Recover")
        ui.tap("OK")
        assert ui.sees("Daily puzzles")
    assert [path.read_bytes() for path in home_folder.glob("*damaged*")] == [junk]


def test_a_database_that_cannot_be_reached_can_be_tried_again(tmp_path):
    (tmp_path / "disk").write_text("a file where the folder should be")
    with Driver(Host(database=tmp_path / "disk" / "ludolog.db")) as ui:
        assert ui.sees("Cannot make")
        assert not ui.sees("Recover")
        (tmp_path / "disk").unlink()
        ui.tap("Try again")
        assert ui.sees("Daily puzzles")
