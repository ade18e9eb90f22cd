"""The sliding puzzle as the host sees it. What few runs need is imported late, to start sooner."""

from collections.abc import Sequence
from math import inf
from random import Random
from types import MappingProxyType

from ludolog.api import (
    Frame,
    Game,
    Gesture,
    Hint,
    Info,
    Options,
    Outcome,
    Played,
    Puzzle,
    Reaction,
    Review,
    Scene,
    Score,
    Solution,
    Work,
)
from ludolog.api.kit import counted
from ludolog_sliding import generator, picture, rules, scene
from ludolog_sliding.options import OPTIONS, shape_of
from ludolog_sliding.rules import Deal, Slide, Tiles

HELP = """\
Slide the tiles into order, row by row, with the gap at the bottom right. A tile turns blue when \
it is in its place.

# Moving

Tap a tile next to the gap, or swipe it towards the gap. A tile further along the gap's row or \
column pushes the whole run, and each tile counts as a move.

An arrow key slides a tile in the arrow's direction. Hold Shift to push the whole run.

# Pictures

Under Preferences in the menu, the tiles can show a picture: one of ours, or a photo of your own.

# A way to solve it

Finish the top row, then the left column, and leave them alone: what remains is a smaller puzzle. \
The last two tiles of a row go in together. On a 4×4 board, put 3 in the top right corner with 4 \
below it, bring the gap to the left of 3, and slide 3 left and 4 up. A column ends the same way. \
On a rectangle, begin with the shorter of the two, until what remains is square.

# Scores

There are tables for the least time and the fewest moves at each size. Undo does not take a move \
off the count. A match in which you used a hint or the solver is kept, but not ranked."""

CREDITS = """\
Noyes Chapman is credited with the fifteen puzzle, a craze of 1880. The optimal solver uses \
Richard Korf's IDA* search, with the additive pattern databases of Korf and Ariel Felner."""


class Sliding(Game):
    info = Info(
        id="sliding",
        title="Sliding puzzle",
        tagline="Put the tiles in order",
        help=HELP,
        credits=CREDITS,
        options=OPTIONS,
        api_version=2,
        order=20,
        preferences=picture.PREFERENCES,
    )
    setup_type = Deal
    moves = MappingProxyType({"slide": Slide})

    def check_options(self, options: Options) -> None:
        shape_of(options)

    def generate(self, options: Options, rng: Random, work: Work) -> Deal:
        return generator.deal(shape_of(options), rng)

    def start(self, setup: Deal) -> Tiles:
        return rules.start(setup)

    def apply(self, state: Tiles, seat: int, move: Slide) -> Tiles:
        return rules.slide(state, move.tile)

    def outcome(self, state: Tiles, tally: int) -> Outcome | None:
        if not rules.is_solved(state):
            return None
        return Outcome(
            message="Solved!", scores=(Score("moves", "Fewest moves", tally),), timed=True
        )

    def scene(self, view: Tiles, frame: Frame) -> Scene:
        return scene.draw(view, frame)

    def interact(self, view: Tiles, frame: Frame, gesture: Gesture) -> Reaction | None:
        return scene.react(view, gesture)

    def legal_moves(self, view: Tiles, seat: int) -> list[Slide]:
        return [Slide(tile) for tile in rules.movable(view)]

    def progress(self, view: Tiles) -> float:
        return sum(tile == home for home, tile in enumerate(view, 1)) / (len(view) - 1)

    def describe(self, before: Tiles, seat: int, move: Slide, after: Tiles) -> str:
        return f"Tile {move.tile} {rules.heading(before, move.tile)}"

    def write_move(self, move: Slide) -> str:
        return str(move.tile)

    def read_move(self, view: Tiles, text: str) -> Slide:
        from ludolog_sliding import formats

        return formats.read_move(text)

    def position(self, view: Tiles) -> str:
        from ludolog_sliding import formats

        return formats.write_position(view)

    def diagram(self, view: Tiles) -> str:
        from ludolog_sliding import formats

        return formats.write_grid(view)

    def read_puzzles(self, text: str) -> Sequence[Puzzle]:
        from ludolog_sliding import formats

        return formats.read_puzzles(text)

    def solve(self, setup: Deal, limit: int, work: Work) -> Solution:
        from ludolog_sliding.solver import routes

        tiles = rules.check_tiles(setup)
        if not rules.is_solvable(tiles):
            return Solution(0, optimal=False, note=rules.why_unsolvable(tiles))
        route = routes.route(tiles, work, build=True, limit=inf)
        return Solution(1, " ".join(map(str, route.moves)), optimal=route.optimal)

    def hint(self, view: Tiles, seat: int, work: Work) -> Hint:
        from ludolog_sliding import hints

        return hints.hint(view, work)

    def play_out(self, view: Tiles, work: Work) -> list[Slide]:
        from ludolog_sliding.solver import routes

        return [Slide(tile) for tile in routes.route(view, work).moves]

    def par(self, setup: Deal, tally: int, work: Work) -> str:
        from ludolog_sliding.solver import routes

        route = routes.route(rules.start(setup), work, build=True)
        made, length = counted(tally, "move"), len(route.moves)
        if not route.optimal:
            return f"{made}; the solver found a way in {length:,}"
        return f"{made}; the best is {length}" if tally > length else f"{made}: the best possible"

    def review(self, line: Sequence[Played], work: Work) -> Review:
        from ludolog_sliding import review

        return review.review(line, work)

    def warm_up(self, view: Tiles, work: Work) -> None:
        from ludolog_sliding.solver import arrays

        if min(view.shape) >= 4 and arrays.available():
            from ludolog_sliding.solver import patterns

            patterns.ensure(work)
