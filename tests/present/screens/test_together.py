"""Rooms on loopback: the app with another app, or with scripted players."""

import socket
from types import SimpleNamespace

import pytest

from ludolog.api import Game
from ludolog.base.folders import Folders
from ludolog.host import Host
from ludolog.network.client import Plan, tickets
from tests.network.party import EIGHT, Party, dealing_text
from tests.present.driver import Driver, parts
from tests.present.playing import FLEET, boards, host_briskly, join, menu, share_time, slide, solve


@pytest.fixture
def party(ui, tmp_path, monkeypatch):
    """Other players, whose messages come with the app's."""
    host_briskly(monkeypatch)
    with Party(tmp_path) as made:
        made.inbox, made.until = SimpleNamespace(put=ui.app.soon), ui.until
        ui.go("Together")
        yield made


def client_of(ui):
    return ui.app.stack[1].connection.client


def wait_for_board(ui, *others):
    """The board may come just before the news that the round has begun."""
    ui.until(lambda: boards(ui) and client_of(ui).room.phase == "playing", *others)


def standings(ui):
    found = next(parts(ui.display["screen"], "Standings"))
    return [(line["name"], line["detail"]) for line in found["lines"]]


def host_for_bob(ui, party, title):
    ui.tap(f"Host {title}")
    ui.until("Waiting for 1 more player.")
    bob = party.join(client_of(ui).ticket, client_of(ui))
    ui.until("Bob")
    return bob


def begin(ui, *others):
    for other in others:
        other.ready()
    ui.tap("Ready")
    wait_for_board(ui)
    ui.until(lambda: all(other.match for other in others))


def join_ann(ui, party, button="Join", game="sliding", **more):
    server = party.serve(**more)
    ann = party.create(server, game)
    join(ui, server.address, ann.ticket.code.lower(), button)
    ui.until("In the room")
    return server, ann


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


def test_leaving_gives_up_the_duel_and_keeps_its_record(ui, party):
    _, ann = join_ann(ui, party, game="battleship")
    begin(ui, ann)
    ui.key("escape", "escape")
    ui.tap("Leave")
    ui.until("Host a room")
    ui.until(lambda: ann.match.outcome)
    assert [match.outcome.message for match in ui.host.library.summaries()] == ["Player gave up."]
    assert tickets.kept(ui.host.folders) == []


def test_a_room_that_closes_in_mid_race_offers_no_rematch(ui, party):
    _, ann = join_ann(ui, party)
    begin(ui, ann)
    ann.leave(close=True)
    ui.until(lambda: client_of(ui).state == "closed" and ui.overlay)
    assert ui.sees("The room was closed.")
    assert [control["id"] for control in ui.controls()] == ["board", "replay", "room"]
    ui.tap("Room")
    assert ui.sees("The host has closed the room.")
    ui.key("escape")
    assert ui.sees("Host a room")
    assert not ui.sees("Return")


def test_a_room_that_its_server_has_lost_takes_the_board_away(ui, party, tmp_path):
    server, ann = join_ann(ui, party)
    begin(ui, ann)
    server.close()
    party.serve(tmp_path / "empty.db", server.port)
    ui.until("There is no room")
    assert boards(ui) is None
    assert not ui.sees("Board")


def test_the_host_removes_a_player_after_asking(ui, party):
    bob = host_for_bob(ui, party, "Sliding puzzle")
    ui.tap("Remove Bob")
    assert ui.overlay["title"] == "Remove Bob?"
    ui.tap("Remove")
    ui.until(lambda: bob.state == "closed" and not ui.sees("Bob"))
    assert bob.why == "removed"


def test_stepping_out_keeps_the_seat_and_closing_tells_the_others(ui, party):
    bob = host_for_bob(ui, party, "Sliding puzzle")
    ui.key("escape")
    ui.tap("Step out")
    ui.until(lambda: bob.state == "offline")
    ui.tap("Return")
    ui.until(lambda: bob.state == "online" and ui.sees("Bob"))
    ui.key("escape")
    ui.tap("Close room")
    ui.until(lambda: bob.problem == "The host has closed the room." and ui.sees("Host a room"))
    assert not ui.sees("Return")


def test_a_room_is_forgotten_after_asking(ui, party):
    _, ann = join_ann(ui, party)
    ui.key("escape")
    ui.tap("Step out")
    ui.tap(f"Forget {ann.ticket.code}")
    ui.tap("Forget")
    assert not ui.sees("Return")
    assert tickets.kept(ui.host.folders) == []


def test_mistakes_in_joining_are_named_and_what_was_typed_stays(ui, party):
    server = party.serve()
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        cases = [
            ("", "ABCDEF", "Enter the address"),
            ("127.0.0", "ABCDEF", "is not an address"),
            (server.address, "ABCDE0", "is not a room's code"),
            (f"127.0.0.1:{unused.getsockname()[1]}", "ABCDEF", "no server is running there"),
            (server.address, "abc def", "There is no room ABCDEF here"),
            (f"ludolog join {server.address} BCDEFG", "", "There is no room BCDEFG here"),
        ]
        for address, code, complaint in cases:
            join(ui, address, code)
            ui.until(complaint)
            if ui.sees("Cannot join"):
                ui.tap("Back")
            assert [ui.find(label)["text"] for label in ("Address", "Code")] == [address, code]


def test_a_room_can_be_made_on_another_server(ui, party):
    server = party.serve()
    ui.tap("Options for Battleship")
    assert not ui.sees("Opponent") and not ui.sees("Level")
    ui.type("Server", server.address)
    ui.tap("Host")
    ui.until("Waiting for 1 more player.")
    assert ui.sees(server.address)
    assert not (ui.host.folders.data / "server.db").exists()


def labels(ui):
    return {control["label"] for control in ui.controls()}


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


def test_the_leader_changes_the_game_between_rounds_and_the_score_runs_on(ui, party):
    bob = host_for_bob(ui, party, "Battleship")
    assert not ui.sees("Score")
    begin(ui, bob)
    ui.tap("More")
    assert "Change game" not in labels(ui)
    ui.key("escape")
    bob.concede()
    ui.until("Score: Player 1, Bob 0")
    assert "Next round" not in str(ui.overlay)
    for label in ("Change game", "Sliding puzzle", "2×2", "5 min", "Change"):
        ui.tap(label)
    ui.until("Next round: Sliding puzzle · Race · 5 min · 2×2")
    assert standings(ui) == [("Player (you)", "Won"), ("Bob", "Gave up")]
    ui.tap("Result")
    assert "Next round: Sliding puzzle · Race · 5 min · 2×2" in str(ui.overlay)
    ui.tap("Next game")
    ui.tap("Ready")
    assert ui.model["title"] == "Sliding puzzle" and ui.sees("Round 1 · Battleship")
    assert standings(ui) == [("Player (you)", "1 point"), ("Bob", "0 points")]
    bob.ready()
    wait_for_board(ui)
    solve(ui)
    ui.until(lambda: (bob.room.round, bob.room.phase) == (2, "playing"))
    bob.concede()
    ui.until("Score: Player 3, Bob 0")
    ui.until(lambda: ui.host.library.count() == 2)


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


def test_only_the_leader_is_offered_a_change_and_only_to_games_that_fit(ui, party):
    server, ann = join_ann(ui, party)
    party.join(server, ann)
    ui.tap("Ready")
    ui.until(lambda: len(ann.room.people) == 3 and ann.room.people[1].ready)
    assert "Change game" not in labels(ui)
    ann.change(Plan("sliding", {"size": 5}, 90))
    ui.until("Next round: Sliding puzzle · Race · 90 s · 5×5")
    assert "Ready" in labels(ui)
    party.join(server, ann, "Cat")
    ann.leave()
    ui.until("Change game")
    ui.tap("Change game")
    assert {"Sudoku", "Battleship puzzle", "90 s"} <= labels(ui) and "Battleship" not in labels(ui)
    assert ui.sees("too few seats")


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


def test_a_racer_who_returns_to_a_closed_room_finds_the_match_in_history(ui, party):
    _, ann = join_ann(ui, party)
    begin(ui, ann)
    ui.key("escape", "escape")
    ui.tap("Step out")
    ann.leave(close=True)
    ui.until(lambda: ann.state == "closed")
    ui.tap("Return")
    ui.until("The host has closed the room. Your last match is in History.")
    assert [it.outcome.message for it in ui.host.library.summaries()] == ["The room was closed."]
    assert tickets.kept(ui.host.folders) == []
