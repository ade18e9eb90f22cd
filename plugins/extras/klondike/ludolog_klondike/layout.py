"""Where the piles and the cards lie. A card is one unit wide."""

from ludolog.api.kit import cards
from ludolog.api.kit.cards import Card
from ludolog_klondike import rules
from ludolog_klondike.rules import COLUMNS, HOME, STOCK, WASTE, View

Point = tuple[float, float]

_EDGE, _PITCH = 0.12, 1.08
WIDTH, HEIGHT = 2 * _EDGE + 6 * _PITCH + 1, 8.6
_COLUMNS_Y = 1.72
_ROOM = HEIGHT - _EDGE - _COLUMNS_Y - cards.HEIGHT
_DOWN_STEP, _LEAST_DOWN_STEP, _RUN_STEP, _FAN_STEP = 0.17, 0.055, 0.52, 0.48


class Layout:
    """The stock is at the right, under a right thumb, unless it is `left_handed`."""

    def __init__(self, view: View, left_handed: bool) -> None:
        self.view, self._left_handed = view, left_handed
        self.stock = _x(0 if left_handed else 6), _EDGE
        fan = 2 * _FAN_STEP * (view.draw > 1)
        self.waste = _x(1) + fan if left_handed else _x(5), _EDGE
        self.foundations = [(_x(suit + 3 * left_handed), _EDGE) for suit in range(4)]
        self.columns = [self._column(column) for column in COLUMNS]
        self.corners: dict[Card, Point] = {}
        for depth, card in enumerate(reversed(view.waste[-view.draw - 1 :])):
            self.corners[card] = self.waste[0] - _FAN_STEP * min(depth, view.draw - 1), _EDGE
        for suit, corner in enumerate(self.foundations):
            self.corners |= dict.fromkeys(rules.foundation(view, suit), corner)
        for column, run in enumerate(view.runs):
            self.corners |= zip(run, self.columns[column][view.down[column] :], strict=False)

    def _column(self, column: int) -> list[Point]:
        """List the corners of a column's cards, or of its empty place. A long one closes up."""
        down, steps = self.view.down[column], max(len(self.view.runs[column]) - 1, 0)
        small = min(max((_ROOM - steps * _RUN_STEP) / max(down, 1), _LEAST_DOWN_STEP), _DOWN_STEP)
        large = min((_ROOM - down * small) / max(steps, 1), _RUN_STEP)
        drops = (min(n, down) * small + max(n - down, 0) * large for n in range(down + steps + 1))
        return [(_x(column), round(_COLUMNS_Y + drop, 3)) for drop in drops]

    def top(self, pile: int, card: Card | None = None) -> Point:
        """Return the corner of a pile's top card or empty place. A card picks the foundation."""
        if pile == HOME:
            return self.foundations[rules.SUITS.index(cards.suit(card)) if card else 0]
        return self.columns[pile][-1] if pile in COLUMNS else (self.waste, self.stock)[pile - WASTE]

    def pile_at(self, x: float, y: float) -> int:
        """Return the pile whose part of the board a point is in, or nearest to."""
        column = min(max(round((x - _EDGE - 0.5) / _PITCH), 0), 6)
        if y >= _COLUMNS_Y - 0.1:
            return column
        from_stock = column if self._left_handed else 6 - column
        return STOCK if from_stock == 0 else WASTE if from_stock < 3 else HOME


def _x(column: int) -> float:
    return round(_EDGE + column * _PITCH, 3)
