"""Chains of strong and weak links, and forcing chains. Each yields its steps, the shortest first.

A candidate is the bit `digit * area + cell`, and a *node* is a candidate or a group of one digit's
candidates. All chains grow at once: `Graph.level(n)` has, for each node, what its being true rules
out by way of at most `n` strong links, and each level is a few ORs of the one before.
"""

from collections import defaultdict
from collections.abc import Iterator
from functools import lru_cache, reduce
from operator import and_, or_

from ludolog_sudoku.deduction import Marks, Pairs, Stage, Step, chained, link, spelled
from ludolog_sudoku.focus import Claim, Link
from ludolog_sudoku.grid import SYMBOLS, mask_of, members
from ludolog_sudoku.onedigit import promising
from ludolog_sudoku.shape import Shape, Unit

LONGEST = 12
"""The most strong links in a chain, or in a branch of a forcing chain."""


def _bits(mask: int) -> list[int]:
    """`members` for masks that are too many to cache."""
    found = []
    while mask:
        found.append(bit := mask.bit_length() - 1)
        mask ^= 1 << bit
    return found


@lru_cache(maxsize=8)
def _rivals(shape: Shape, in_cell: bool) -> list[int]:
    """List what each candidate rules out: its digit in its peers, and maybe its cell's others."""
    area = len(shape.cells)
    stack = mask_of(digit * area for digit in shape.digits) * in_cell
    return [
        (shape.sees[cell] << digit * area | stack << cell) & ~(1 << digit * area + cell)
        for digit in range(shape.size + 1)
        for cell in shape.cells
    ]


class Graph:
    """The links of a position.

    `kind` is "x" for strong links within units, "xy" for those within cells, "mixed" for both,
    "grouped" for groups too, and "forcing" for a mixed one that can start at any candidate.
    """

    def __init__(self, marks: Marks, kind: str) -> None:
        self.marks, self.area = marks, len(marks.grid)
        shape, area = marks.shape, self.area
        self.alive = sum(cells << digit * area for digit, cells in enumerate(marks.cells))
        self.groups: dict[tuple[int, int], int] = {}
        self.strong: dict[int, dict[int, Unit | None]] = defaultdict(dict)
        if kind != "x":
            for cell, digits in enumerate(marks.digits):
                if digits.bit_count() == 2:
                    one, other = members(digits)
                    self._join(one * area + cell, other * area + cell, None)
        if kind != "xy":
            for digit, cells in promising(marks) if kind == "x" else enumerate(marks.cells):
                self._join_places(digit, cells, kind == "grouped")
        rivals = _rivals(shape, kind not in ("x", "xy"))
        starts = _bits(self.alive) if kind == "forcing" else self.strong
        self.weak = {node: rivals[node] & self.alive for node in starts if node < len(rivals)}
        self._weaken_groups()
        linked = mask_of(self.strong)
        self._next = {
            node: [on for off in _bits(weak & linked) for on in self.strong[off] if on != node]
            for node, weak in self.weak.items()
        }
        self._levels = [self.weak]

    def _join(self, one: int, other: int, unit: Unit | None) -> None:
        self.strong[one][other] = self.strong[other][one] = unit

    def _join_places(self, digit: int, cells: int, grouped: bool) -> None:
        shape, base = self.marks.shape, digit * self.area
        for unit in shape.units if cells else ():
            count = (places := cells & unit.mask).bit_count()
            if count == 2:
                one, other = members(places)
                self._join(base + one, base + other, unit)
            elif grouped and 2 < count <= 2 * shape.box[1]:
                for part in _halves(shape, unit, places):
                    self._join(self._node(digit, part), self._node(digit, places ^ part), unit)

    def _node(self, digit: int, cells: int) -> int:
        if cells.bit_count() == 1:
            return digit * self.area + cells.bit_length() - 1
        first = len(self.marks.cells) * self.area
        return self.groups.setdefault((digit, cells), first + len(self.groups))

    def _weaken_groups(self) -> None:
        by_digit = defaultdict(list)
        for (digit, cells), node in self.groups.items():
            by_digit[digit].append((cells, node))
        for digit, groups in by_digit.items():
            base = digit * self.area
            for cells, node in groups:
                seen = self.marks.seen_by(*members(cells)) & self.marks.cells[digit]
                self.weak[node] = seen << base | mask_of(n for it, n in groups if not it & ~seen)
                for cell in members(seen):
                    if base + cell in self.weak:
                        self.weak[base + cell] |= 1 << node

    def level(self, links: int) -> dict[int, int]:
        while len(self._levels) <= links:
            last = self._levels[-1]
            reach = last.__getitem__
            self._levels.append(
                {node: reduce(or_, map(reach, on), last[node]) for node, on in self._next.items()}
            )
        return self._levels[links]

    def levels(self, most: int) -> Iterator[dict[int, int]]:
        """Yield the first levels, for as long as they grow."""
        for links in range(most):
            if links and self.level(links) == self.level(links - 1):
                return
            yield self.level(links)

    def distance(self, node: int, target: int) -> int:
        return next(n for n, level in enumerate(self._levels) if level[node] >> target & 1)

    def path(self, node: int, target: int) -> list[int]:
        """Return the fewest nodes, true and false by turns, that lead to a rival of a target."""
        path = [node]
        for level in reversed(self._levels[: self.distance(node, target)]):
            path += next(
                (off, on)
                for off in _bits(self.weak[path[-1]])
                for on in self.strong.get(off, ())
                if level[on] >> target & 1
            )
        return path

    def claim(self, node: int) -> Claim:
        digit, cell = divmod(node, self.area)
        if digit < len(self.marks.cells):
            return Claim((cell,), digit)
        digit, cells = list(self.groups)[node - len(self.marks.cells) * self.area]
        return Claim(members(cells), digit)

    def pairs(self, candidates: int) -> Pairs:
        return tuple(sorted((bit % self.area, bit // self.area) for bit in _bits(candidates)))

    def stage(self, opening: str, off: int, on: int, before: tuple[Link, ...] = ()) -> Stage:
        """Word a strong link. `opening` has a place for what is false."""
        start, end, names = self.claim(off), self.claim(on), self.marks.names
        verb = "is" if len(start.cells) == 1 else "are"
        text = opening.format(f"{names(start.cells)} {verb} not {SYMBOLS[start.digit]}")
        if unit := self.strong[off][on]:
            text += f" the {SYMBOLS[end.digit]} of {unit} is in {names(end.cells, 'or')}."
        else:
            text += f" it is {SYMBOLS[end.digit]}."
        return Stage(text, (*before, Link(start, end, True)))

    def stages(self, path: list[int]) -> Iterator[Stage]:
        """Word a path from a true node."""
        for last, off, on in zip(path[::2], path[1::2], path[2::2], strict=False):
            weak = Link(self.claim(last), self.claim(off), False)
            yield self.stage("Then {}, so", off, on, (weak,))


_graph = lru_cache(maxsize=4)(Graph)


def _halves(shape: Shape, unit: Unit, places: int) -> Iterator[int]:
    """Yield each part of a unit's places that lies in another unit, as the rest does too."""
    for other in shape.units_of[places.bit_length() - 1]:
        if rest := places & ~other.mask:
            for last in shape.units_of[rest.bit_length() - 1]:
                if last is not unit and not rest & ~last.mask:
                    yield rest
                    if places & last.mask not in (rest, places):
                        yield places & last.mask
                    break


def chain(marks: Marks, kind: str, most: int = LONGEST) -> Iterator[Step]:
    """If the first node of a chain is false, the last is true. What both rule out can go."""
    graph = _graph(marks, kind)
    weak, left = graph.weak, graph.alive
    for level in graph.levels(most):
        found = [
            (falling, first, second)
            for first, partners in graph.strong.items()
            for second in partners
            if (falling := weak[first] & level[second] & left)
        ]
        for falling, first, second in sorted(found, key=lambda it: -it[0].bit_count()):
            while falling := falling & left:
                path = [first, *graph.path(second, falling.bit_length() - 1)]
                struck = weak[first] & weak[path[-1]] & graph.alive
                left &= ~struck
                yield _chain_step(graph, kind, path, graph.pairs(struck))


def _chain_step(graph: Graph, kind: str, path: list[int], struck: Pairs) -> Step:
    marks, claims = graph.marks, [graph.claim(node) for node in path]
    first, last = claims[0], claims[-1]
    start, symbol = marks.names(first.cells), SYMBOLS[first.digit]
    one, other = (f"{marks.names(it.cells, 'or')} is {SYMBOLS[it.digit]}" for it in (first, last))
    why = f"So {one}, or else {other}. Either way, {marks.cannot(struck)}."
    if first == last:
        why = f"That contradicts the start, so {one}."
    looks = {
        "x": f"Follow the units with two places for {symbol}, from {start}.",
        "xy": f"Follow the cells with two candidates, from the {symbol} in {start}.",
    }
    return Step(
        looks.get(kind, f"Suppose that {symbol} is not in {start}, and follow what that forces."),
        why,
        (),
        tuple(dict.fromkeys(cell for claim in claims for cell in claim.cells)),
        mask_of(claim.digit for claim in claims),
        struck,
        links=chained(claims),
        stages=(graph.stage("If {},", path[0], path[1]), *graph.stages(path[1:])),
    )


def forcing_chain(marks: Marks) -> Iterator[Step]:
    """Each candidate of a cell, or each place for a digit in a unit, rules the same one out."""
    graph, shape = _graph(marks, "forcing"), marks.shape
    area, left = graph.area, graph.alive
    forks: list[tuple[Unit | None, list[int]]] = [
        (None, [digit * area + cell for digit in members(digits)])
        for cell, digits in enumerate(marks.digits)
        if digits.bit_count() > 2
    ]
    forks += [
        (unit, [digit * area + cell for cell in members(cells & unit.mask)])
        for digit, cells in enumerate(marks.cells)
        for unit in shape.units
        if (cells & unit.mask).bit_count() > 2
    ]
    for level in graph.levels(LONGEST):
        found = [
            (sum(graph.distance(node, target) + 1 for node in nodes), target, unit, nodes)
            for unit, nodes in forks
            for target in _bits(reduce(and_, map(level.__getitem__, nodes), left))
        ]
        for _, target, unit, nodes in sorted(found, key=lambda it: it[0]):
            if left >> target & 1:
                paths = [graph.path(node, target) for node in nodes]
                struck = reduce(and_, (graph.weak[path[-1]] for path in paths))
                left &= ~struck
                yield _forcing_step(graph, unit, paths, graph.pairs(struck))


def _forcing_step(graph: Graph, unit: Unit | None, paths: list[list[int]], struck: Pairs) -> Step:
    marks, starts = graph.marks, [graph.claim(path[0]) for path in paths]
    cells, digits = [it.cells[0] for it in starts], mask_of(it.digit for it in starts)
    if unit:
        fork = f"The {spelled(digits)} of {unit} is in {marks.names(cells, 'or')}"
    else:
        fork = f"{marks.shape.name(cells[0])} is {spelled(digits, 'or')}"
    stages = []
    for start, path in zip(starts, paths, strict=True):
        case = f"Suppose that {marks.names(start.cells)} is {SYMBOLS[start.digit]}."
        last = graph.claim(path[-1])
        ending = tuple(link((last.cells[0], last.digit), pair, False) for pair in struck)
        stages += [Stage(case, fresh=True), *graph.stages(path)]
        stages.append(Stage(f"Then {marks.cannot(struck)}.", ending))
    return Step(
        f"{fork}. Follow each case, and see what they all rule out.",
        f"{fork}, and in every case {marks.cannot(struck)}.",
        (unit,) if unit else (),
        tuple(dict.fromkeys([*cells, *(node % graph.area for path in paths for node in path)])),
        digits,
        struck,
        links=tuple(dict.fromkeys(link for stage in stages for link in stage.links)),
        stages=tuple(stages),
    )
