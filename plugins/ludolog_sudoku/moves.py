"""Every kind of move: its name in the log, and the mode that takes it."""

from types import MappingProxyType
from typing import TypeAlias

from ludolog.api import IllegalMove
from ludolog_sudoku import design, marking, rules
from ludolog_sudoku.design import Complete, DrawCage, Hide, Show, Trade, Uncage
from ludolog_sudoku.marking import ClearColours, Mark, Tint
from ludolog_sudoku.rules import ClearNotes, FillNotes, Note, Place, State

Move: TypeAlias = (
    Place
    | (Note | FillNotes | ClearNotes | Mark | Tint | ClearColours)
    | (Complete | Hide | Show | DrawCage | Uncage | Trade)
)

NAMES = MappingProxyType(
    {
        "place": Place,
        "note": Note,
        "fill-notes": FillNotes,
        "clear-notes": ClearNotes,
        "mark": Mark,
        "tint": Tint,
        "clear-colours": ClearColours,
        "complete": Complete,
        "hide": Hide,
        "show": Show,
        "cage": DrawCage,
        "uncage": Uncage,
        "trade": Trade,
    }
)


def apply(state: State, move: Move) -> State:
    """Return the next state. A move that would change nothing is refused."""
    if state.design:
        return _in_design(state, move)
    return marking.without_loose_tints(_in_play(state, move))


def _in_play(state: State, move: Move) -> State:
    match move:
        case Place():
            return rules.place(state, move)
        case Note():
            return rules.note(state, move)
        case FillNotes():
            return rules.fill_notes(state, move)
        case ClearNotes():
            return rules.clear_notes(state)
        case Mark():
            return marking.mark(state, move)
        case Tint():
            return marking.tint(state, move)
        case ClearColours():
            return marking.clear_colours(state)
    raise IllegalMove("That is for design mode.")


def _in_design(state: State, move: Move) -> State:
    match move:
        case Place():
            return design.place_given(state, move)
        case Complete():
            return design.complete(state, move)
        case Hide():
            return design.hide(state, move)
        case Show():
            return design.show(state)
        case DrawCage():
            return design.draw_cage(state, move)
        case Uncage():
            return design.uncage(state, move)
        case Trade():
            return design.trade(state, move)
    raise IllegalMove("A design has no notes and no colours.")
