"""The latest moves of a duel, in plain words."""

from ludolog.api import CHANCE
from ludolog.network.client.remote import RemoteMatch
from ludolog.network.protocol import Told
from ludolog.present.boards.moves import ROW
from ludolog.present.models import Dialog, Move, Paragraph, Rows
from ludolog.present.presenter import Presenter


def narrated(match: RemoteMatch, move: Told) -> str:
    """Say what a move did, and who made it."""
    return move.text if move.seat == CHANCE else f"{match.players[move.seat].name}: {move.text}"


class RoundMoves(Presenter):
    """The latest move is first. The list keeps up while it is open."""

    revealing = True

    def __init__(self, match: RemoteMatch) -> None:
        self._match = match

    def model(self) -> Dialog:
        told = self._match.told

        def row(index: int) -> Move:
            move = told[-1 - index]
            return Move(narrated(self._match, move), "", str(move.number), faint=index > 0)

        if not told:
            return Dialog("History", [Paragraph("The moves will be listed here.", "note")])
        return Dialog("History", [Rows("moves", len(told), row, told[-1].number, ROW)])
