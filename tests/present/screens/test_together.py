"""Rooms on loopback: hosting, joining, the lobby and leaving."""

import socket

from ludolog.network.client import Plan, tickets
from tests.present.playing import boards, join, menu, solve
from tests.present.rooms import (
    begin,
    client_of,
    host_for_bob,
    join_ann,
    labels,
    standings,
    wait_for_board,
)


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
    ui.tap("See board")
    menu(ui, "Change game")
    assert ui.overlay["title"] == "Next round"
    ui.key("escape")
    ui.tap("Result")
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
