"""A round in a room, against another app or scripted players: its board and its result."""

from types import SimpleNamespace

from ludolog.api import Game
from ludolog.base.folders import Folders
from ludolog.host import Host
from tests.network.party import EIGHT, dealing_text
from tests.present.driver import Driver, parts
from tests.present.playing import FLEET, boards, host_briskly, menu, share_time, slide, solve
from tests.present.rooms import (
    begin,
    client_of,
    host_for_bob,
    join_ann,
    labels,
    standings,
    wait_for_board,
)


def test_two_apps_race_with_different_winners(ui, party, tmp_path):
    ann, bob = ui, party.enter_context(Driver(Host(Folders.under(tmp_path / "bob"))))
    ann.type("Your name", "Ann")
    ann.tap("Host Sliding puzzle")
    ann.until("In the room")
    ann.tap("Copy")
    bob.go("Together")
    bob.type("Your name", "Bob")
    bob.type("Address", ann.device.clipboard, enter=True)
    bob.until("In the room", ann)
    assert all(bob.sees(word) for word in ann.device.clipboard.split()[2:])
    for app in (ann, bob):
        app.tap("Ready")
    wait_for_board(ann, bob)
    wait_for_board(bob, ann)
    assert boards(ann) == boards(bob)

    match = ann.screen.match
    slide(ann, *[match.rules.call(Game.legal_moves, match.view(0), 0)[0].tile] * 2)
    solve(ann)
    ann.until("Still racing: Bob", bob)
    assert ann.overlay["confetti"]
    solve(bob)
    bob.until("The race is over", ann)
    ann.until("The race is over", bob)
    ann.until(lambda: ann.host.library.count() and bob.host.library.count(), bob)
    [hosts], [guests] = (app.host.library.summaries() for app in (ann, bob))
    assert [(it.header.players[0].name, it.moves, it.source) for it in (hosts, guests)] == [
        ("Ann", guests.moves + 2, "network"),
        ("Bob", guests.moves, "network"),
    ]
    for app in (ann, bob):
        assert len(app.display["overlays"]) == 1
        assert app.sees("First to finish: Ann, in ")
        assert app.sees(f"Fewest moves: Bob, with {guests.moves}")
    bob.tap("Rematch")
    ann.until("Bob is ready for a rematch.", bob)


def test_a_hosted_race_from_lobby_to_rematch(ui, party, monkeypatch):
    host_briskly(monkeypatch, countdown=0.05)
    ui.tap("Options for Sliding puzzle")
    ui.tap("2×2")
    ui.tap("5 min")
    ui.tap("Host")
    ui.until("Race · 5 min · 2×2")
    bob = party.join(client_of(ui).ticket, client_of(ui))
    ui.until("Remove Bob")
    begin(ui, bob)
    assert not ui.sees("Hint") and not ui.sees("Pause")
    assert ui.model["pinned"]
    solve(ui)
    ui.until("Still racing: Bob")
    bob.concede()
    ui.until("The race is over")
    assert standings(ui)[1] == ("Bob", "Gave up")
    assert next(parts(ui.display["screen"], "Standings"))["heading"] == "Race results"
    ui.until(lambda: ui.host.library.count())
    ui.tap("Replay")
    assert ui.model["type"] == "Replay"
    ui.key("escape")
    ui.tap("Rematch")
    ui.until(lambda: ui.find("eady")["label"] == "Not ready")
    assert ui.sees("First to finish: Player")
    bob.ready()
    wait_for_board(ui)
    assert (ui.screen.match.start.round, ui.host.library.count()) == (2, 1)


def test_the_countdown_shows_no_board_and_counts_down(ui, party, monkeypatch):
    time = SimpleNamespace(monotonic=lambda: ui.device.time)
    monkeypatch.setattr("ludolog.network.client.time", time)
    _, ann = join_ann(ui, party, limits={"countdown": 90})
    ann.ready()
    ui.tap("Ready")
    ui.until("Get ready")
    first = int(ui.model["body"][0]["text"])
    ui.wait(5.5)
    assert first - int(ui.model["body"][0]["text"]) in (5, 6)
    assert boards(ui) is None


def test_a_race_shows_its_time_and_its_rivals_moves_and_runs_on_in_the_background(
    ui, party, monkeypatch
):
    share_time(ui, monkeypatch)
    _, ann = join_ann(ui, party, deal=dealing_text(EIGHT))
    begin(ui, ann)
    party.play(ann, "7")
    ui.until(lambda: ("Ann", "1 move") in standings(ui))
    ui.background()
    ui.wait(120)
    assert ui.model["heading"]["figures"][-1]["value"].startswith("2:")
    slide(ui, 4)
    ui.key("ctrl+z")
    assert ui.screen.match.can_redo


def test_a_hosted_duel_survives_a_restart_and_keeps_secrets_out_of_history(ui, party):
    bob = host_for_bob(ui, party, "Battleship")
    begin(ui, bob)
    assert ui.model["heading"]["subtitle"] == "Against Bob"
    assert not ui.sees("Undo")
    ui.tap("Ready")
    party.play(bob, FLEET)
    ui.until(lambda: ui.screen.table.active)
    assert standings(ui) == [("Player (you)", "To move"), ("Bob", "Placed the fleet")]
    view = ui.screen.match.view(0)
    assert ui.host.library.count() == 0
    ui.restart()
    party.inbox.put = bob._post = ui.app.soon
    bob.drop_link()  # Its messages came through the app that has gone.
    ui.go("Together")
    ui.tap("Return")
    wait_for_board(ui)
    assert ui.screen.match.view(0) == view
    for _ in range(2):
        ui.touch(1.1, 1.1)
    party.play(bob, "J10")
    assert bob.view.shots[1][0].hit
    bob.concede()
    ui.until("You won!")
    ui.until(lambda: ui.host.library.count())
    assert [match.moves for match in ui.host.library.summaries()] == [4]


def test_moves_made_while_the_server_is_down_count_when_it_returns(ui, party):
    server, ann = join_ann(ui, party, deal=dealing_text(EIGHT))
    begin(ui, ann)
    server.close()
    ui.until("Reconnecting…")
    match = ui.screen.match
    slide(ui, 4)
    ui.tap("Undo")
    solve(ui)
    assert match.outcome is None
    party.serve(port=server.port)
    ui.until("Fewest moves: Player, with 3")


def test_a_spectator_switches_between_racers_and_keeps_nothing(ui, party):
    server, ann = join_ann(ui, party, "Watch", deal=dealing_text(EIGHT))
    assert not any(control["label"] == "Ready" for control in ui.controls())
    bob = party.join(server, ann)
    party.start(ann, bob)
    ui.until("Watching Ann")
    assert ui.model["tools"] == []
    slide(ui, 7)
    party.play(bob, "4")
    assert ui.screen.match.view(0) == ann.view
    menu(ui, "Watch Bob")
    ui.until("Watching Bob")
    assert ui.screen.match.view(0) == bob.view
    ann.concede()
    bob.concede()
    ui.until("The race is over")
    assert not ui.overlay["confetti"]
    assert ui.host.library.count() == 0


def test_giving_up_asks_first_and_the_room_leads_back_to_the_board(ui, party):
    _, ann = join_ann(ui, party, game="battleship")
    begin(ui, ann)
    menu(ui, "Room")
    assert ui.sees("A round is being played.")
    ui.tap("Board")
    menu(ui, "Give up")
    assert ui.sees("You lose this match.")
    ui.tap("Give up")
    ui.until(lambda: ui.overlay)
    assert (ui.overlay["title"], ui.overlay["confetti"]) == ("Ann won", False)


def test_a_room_offers_no_design_mode_and_a_race_no_help(ui, party):
    ui.host.settings.change(last_options={"sudoku": {"mode": "design", "size": 4}})
    ui.tap("Options for Sudoku")
    assert {"4×4", "Easy", "30 min", "2 hours"} <= labels(ui) and not ui.sees("Design")
    ui.key("escape")
    bob = host_for_bob(ui, party, "Sudoku")
    assert (bob.welcome.options["mode"], bob.welcome.options["size"]) == ("play", 4)
    begin(ui, bob)
    ui.key("k")
    assert "Notes" in labels(ui) and "Check" not in labels(ui)
    assert not ui.screen.table.work
    menu(ui, "Solving tools")
    assert "Fill in all notes" in labels(ui) and "Show solution" not in labels(ui)


def test_a_duel_says_whose_turn_it_is_and_replays_as_its_player_saw_it(ui, party):
    _, ann = join_ann(ui, party, game="battleship")
    begin(ui, ann)
    ui.tap("Ready")
    party.play(ann, FLEET, "J10")
    ui.until("at J10")
    for cell in ("A1", "A2"):
        match = ui.screen.match
        match.play(1, [match.rules.read_move(match.view(1), cell)])
        party.play(ann, cell)
        ui.until(f"at {cell}. Your turn.")
    ann.concede()
    ui.until("Score: ")
    ui.until(lambda: ui.host.library.count())
    ui.tap("Replay")
    ui.until("2 of 2 shots hit")
    assert ui.screen.viewer == 1 and not ui.sees("Ann · Each shot")
    ui.tap("Watch as")
    ui.tap("All revealed")
    ui.until("Ann · Each shot")


def test_a_duel_counts_down_to_a_claim_while_its_rival_is_away(ui, party, monkeypatch):
    share_time(ui, monkeypatch)
    time = SimpleNamespace(monotonic=lambda: ui.device.time)
    monkeypatch.setattr("ludolog.network.client.time", time)
    now = [0]
    _, ann = join_ann(ui, party, game="battleship", now=lambda: now[0])
    begin(ui, ann)
    ann.close()
    ui.until("Lost touch with Ann. You can claim the win in ")
    ui.wait(30)
    assert ui.sees("in 0:3") or ui.sees("in 0:2")
    assert "Claim" not in labels(ui)
    ui.wait(31)
    now[0] += 61_000
    ui.tap("Claim")
    ui.until("You won!")
    assert ui.sees("Ann did not come back.")
