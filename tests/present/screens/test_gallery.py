import pytest

from ludolog.base.workers import Workers
from ludolog.host import Host
from tests.command import ok
from tests.extras.loading import GAMES
from tests.plugins.building import extra, game_code, plugin
from tests.present.driver import Driver, parts


def cards(ui):
    return {card["title"]: card for card in parts(ui.model, "Item")}


def buttons(ui, title):
    return {action["label"]: action for action in cards(ui)[title]["actions"]}


def test_each_extra_has_a_line_and_a_picture_and_none_is_installed_by_that(ui):
    ui.tap("More games")
    assert len(cards(ui)) == len(GAMES)
    for card in cards(ui).values():
        assert card["lines"][0] and ui.thumbnail(card["picture"])["board"]["nodes"]
    ui.tap("Back")
    assert ui.host.catalog.games.keys().isdisjoint(GAMES)


def test_one_tap_installs_and_the_card_then_plays_and_removes(ui):
    ui.tap("More games")
    ui.tap(buttons(ui, "Lights Out")["Install"])
    assert (ui.overlay, ui.toast) == (None, "Installed Lights Out")
    ui.tap(buttons(ui, "Lights Out")["Play"])
    assert ui.screen.match.header.game == "lights-out"
    ui.touch(1.5, 1.5)
    ui.restart()
    assert ui.find("Resume Lights Out")
    ui.tap("More games")
    ui.tap("Remove Lights Out")
    ui.tap("Remove")
    assert list(buttons(ui, "Lights Out")) == ["Install"]
    ui.tap("Back")
    ui.go("History")
    ui.tap("Lights Out")
    assert ui.sees("The gallery has lights-out")


@pytest.mark.slow
def test_it_works_with_real_workers():
    with Driver(pool=Workers) as ui:
        ui.tap("More games")
        ui.until("Lights Out")
        found, picture = [], cards(ui)["2048"]["picture"]
        ui.app.thumbnail(ui.screen.number, picture["id"], None, found.append)
        assert ui.until(lambda: found)[0].board
        ui.tap(buttons(ui, "2048")["Install"])
        ui.until("Installed 2048")
        ui.tap("Play")
        ui.until("Points")


def test_a_game_that_is_off_is_switched_on(ui):
    ok("plugins", "install", "lights-out")
    ui.go("Plugins")
    ui.tap("Switched on")
    ui.tap("More games")
    ui.tap("Switch on")
    assert "Play" in buttons(ui, "Lights Out")


def test_a_copy_from_elsewhere_plays_and_is_replaced_only_when_the_player_agrees(ui, tmp_path):
    ok("plugins", "install", extra(tmp_path, "2048"))
    ui.tap("More games")
    assert list(buttons(ui, "2048")) == ["Play", "Replace"]
    for answer, ours in (("Cancel", False), ("Replace", True)):
        ui.tap("Replace")
        ui.tap(answer)
        assert ui.host.catalog.plugin("2048").from_gallery == ours


@pytest.mark.parametrize(("name", "remote"), [("other", False), ("2048", True)])
def test_a_stranger_that_cannot_be_replaced_from_here_is_explained(ui, tmp_path, name, remote):
    ok("plugins", "install", plugin(tmp_path, name, code=game_code("2048")))
    ui.device.remote = remote
    ui.tap("More games")
    assert list(buttons(ui, "2048")) == ["Play", "Why?"]
    ui.tap("Why?")
    assert ui.sees(f"The plugin ludolog-{name} has")


def test_a_name_typed_on_the_plugins_screen_leads_to_the_gallery(ui):
    ui.go("Plugins")
    ui.tap("Enter a name or URL")
    ui.type("Package name", "2048", enter=True)
    assert ui.model["title"] == "More games"


def test_with_no_plugins_it_offers_nothing_that_would_not_load():
    with Driver(Host(bundled_only=True)) as ui:
        ui.tap("More games")
        assert ui.sees("--no-plugins") and [it["label"] for it in ui.controls()] == ["Back"]


def test_a_guest_s_app_does_not_open_it(ui):
    ui.app.guest = True
    ui.tap("More games")
    assert ui.sees("A guest cannot add games.") and len(ui.app.stack) == 1
