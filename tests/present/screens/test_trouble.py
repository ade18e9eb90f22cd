from ludolog.base.errors import DamagedDatabase
from ludolog.base.workers import Workers
from ludolog.host import Host
from ludolog.present.dialogs.export import open_export
from tests.host.toys import add
from tests.host.wrecks import zeroed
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


def test_the_losses_are_listed(toys):
    match = add(toys.new("count", seed=1), 1, 2, 3)
    toys.library.rename(match.id, "Mine")
    toys.close()
    toys.database.write_bytes(toys.database.read_bytes().replace(b'"amount":3', b'"amount":4'))
    with Driver() as ui:
        ui.app.report(DamagedDatabase())
        ui.settle()
        ui.tap("Recover")
        assert ui.overlay["title"] == "Recovered in part"
        assert ui.sees("Mine") and ui.sees(f"{match.id} · cut short: 3 of 4 events left")
        ui.tap("OK")
        assert ui.host.library.find(match.id).moves == 2


def test_a_worker_recovers_while_the_app_waits(toys):
    match = add(toys.new("count"), 1)
    toys.close()
    toys.database.write_bytes(zeroed(toys.database.read_bytes(), 3))
    with Driver(pool=Workers) as ui:
        ui.until("Your matches cannot be opened")
        ui.tap("Recover")
        ui.until("Nothing was lost.")
        assert ui.host.library.find(match.id).moves == 1


def test_an_export_names_a_damaged_match_and_leads_to_recovery(toys, elsewhere, tmp_path):
    good, bad = add(toys.new("count"), 1).id, add(toys.new("count"), 3).id
    toys.close()
    toys.database.write_bytes(toys.database.read_bytes().replace(b'"amount":3', b'"amount":4'))
    with Driver() as ui:
        ui.device.choose_file = lambda request, chosen: chosen(tmp_path / "all.zip")
        open_export(ui.app, [good, bad])
        ui.tap("Export")
        assert ui.sees("all.zip lacks 1 damaged match.") and ui.sees(f"{bad} was left out")
        ui.tap("Recover")
        ui.tap("Recover")
        assert ui.sees("cut short: 1 of 2 events left")
    with Driver(elsewhere) as ui:
        ui.app.drop(tmp_path / "all.zip")
        ui.settle()
        assert ui.toast == "1 match imported." and elsewhere.library.ids() == [good]
