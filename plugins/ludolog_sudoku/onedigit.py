"""The techniques that follow a single digit. Each yields all the steps that it finds."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, product

from ludolog_sudoku.basics import closed_sets
from ludolog_sudoku.deduction import Marks, Step, chained, lines, link
from ludolog_sudoku.focus import Claim
from ludolog_sudoku.grid import SYMBOLS, mask_of, members
from ludolog_sudoku.shape import Shape, Unit

_TRIES = 60
"""The dead ends after which `_doubtful` leaves a place in doubt."""


def promising(marks: Marks) -> Iterator[tuple[int, int]]:
    """Yield each digit that may lose a candidate by a pattern of its own, and its places."""
    for digit in marks.shape.digits:
        if _doubtful(marks.shape, marks.cells[digit]):
            yield digit, marks.cells[digit]


@lru_cache(maxsize=256)
def _doubtful(shape: Shape, cells: int) -> int:
    """Return the places that are in no way of putting the digit in every unit that lacks it.

    No other place can fall to a pattern of one digit, and most digits have none of these.
    """
    sees, tries = shape.sees, 0

    def way(cell: int, needs: list[int]) -> int:
        nonlocal tries
        bit, free = 1 << cell, ~sees[cell]
        if not (left := [places & free for places in needs if not places & bit]):
            return bit
        for other in members(min(left, key=int.bit_count)):
            if found := tries > 0 and way(other, left):
                return found | bit
        tries -= 1
        return 0

    needs = [places for unit in shape.units if (places := cells & unit.mask)]
    for cell in members(cells):
        if cells >> cell & 1:
            tries = _TRIES
            cells &= ~way(cell, needs)
    return cells


def _ways(shape: Shape) -> tuple[tuple[tuple[Unit, ...], tuple[Unit, ...]], ...]:
    return (shape.rows, shape.columns), (shape.columns, shape.rows)


def _crossings(cells: int, line: Unit) -> int:
    return mask_of(line.cells.index(cell) for cell in members(cells & line.mask))


def _pairs(shape: Shape, cells: int) -> list[tuple[Unit, int]]:
    """List the units in which a digit has two places, with those."""
    return [(u, cells & u.mask) for u in shape.units if (cells & u.mask).bit_count() == 2]


def fish(marks: Marks, count: int) -> Iterator[Step]:
    """An X-Wing for 2 lines, a Swordfish for 3, and a Jellyfish for 4."""
    for (digit, cells), (along, across) in product(promising(marks), _ways(marks.shape)):
        symbol = SYMBOLS[digit]
        places = {number: _crossings(cells, line) for number, line in enumerate(along)}
        for numbers, crossings in closed_sets(places, count):
            base = tuple(along[number] for number in numbers)
            cover = tuple(across[number] for number in members(crossings))
            inside = sum(line.mask for line in base)
            if struck := marks.within(sum(line.mask for line in cover) & ~inside, 1 << digit):
                yield Step(
                    f"Look at where {symbol} can go in {lines(base)}.",
                    f"In {lines(base)}, {symbol} fits only in {lines(cover)}. "
                    f"So it cannot be anywhere else in those {cover[0].kind}s.",
                    base,
                    members(cells & inside),
                    1 << digit,
                    struck,
                )


def finned_fish(marks: Marks, count: int, sashimi: bool) -> Iterator[Step]:
    """A fish but for its fins. It is sashimi if a line has just one place besides them."""
    for digit, cells in promising(marks):
        symbol = SYMBOLS[digit]
        for base, cover in _finned(marks.shape, cells, count):
            inside, covered = sum(it.mask for it in base), sum(it.mask for it in cover)
            body, fins = cells & inside & covered, members(cells & inside & ~covered)
            if not fins or sashimi != any((body & it.mask).bit_count() < 2 for it in base):
                continue
            fin = "the fin" if len(fins) == 1 else "the fins"
            yield Step(
                f"Look at where {symbol} can go in {lines(base)}.",
                f"In {lines(base)}, {symbol} fits only in {lines(cover)}, but for {fin} "
                f"{marks.names(fins)}. Either a fin is {symbol}, or those {base[0].kind}s take "
                f"the {symbol}s of those {cover[0].kind}s. "
                f"So no other cell of those {cover[0].kind}s that sees {fin} can be {symbol}.",
                base,
                members(body),
                1 << digit,
                marks.within(covered & ~inside & marks.seen_by(*fins), 1 << digit),
                others=fins,
            )


@lru_cache(maxsize=256)
def _finned(shape: Shape, cells: int, count: int) -> list[tuple[tuple[Unit, ...], ...]]:
    """List bases and covers. A cell falls if it would leave the base a crossing line short."""
    found: dict[tuple[tuple[Unit, ...], ...], None] = {}
    for cell, (along, across) in product(members(_doubtful(shape, cells)), _ways(shape)):
        own = next(line for line in across if line.mask >> cell & 1)
        unseen = cells & ~shape.sees[cell] & ~(1 << cell)
        left = [(it, _crossings(unseen, it)) for it in along if unseen & it.mask]
        for chosen in combinations([it for it in left if it[1].bit_count() < count], count):
            crossings = 0
            for _, places in chosen:
                crossings |= places
            if crossings.bit_count() == count - 1:
                cover = tuple(across[n] for n in members(crossings | 1 << own.number - 1))
                found[tuple(line for line, _ in chosen), cover] = None
    return list(found)


def two_links(marks: Marks, kinds: tuple[tuple[str, str], ...]) -> Iterator[Step]:
    """Two units have two places each for a digit, and one place of each sees the other.

    Parallel lines make a skyscraper, a row and a column a kite, and any others a turbot fish.
    """
    shape = marks.shape
    for digit, cells in promising(marks):
        symbol = SYMBOLS[digit]
        for (one, these), (other, those) in combinations(_pairs(shape, cells), 2):
            if these & those or (one.kind, other.kind) not in kinds:
                continue
            a, b = members(these), members(those)
            for (near, end), (close, tip) in product((a, a[::-1]), (b, b[::-1])):
                if not shape.sees[near] >> close & 1:
                    continue
                if struck := marks.within(marks.seen_by(end, tip) & ~these & ~those, 1 << digit):
                    yield Step(
                        f"Look at where {symbol} can go in {one} and {other}.",
                        f"{symbol} has two places in {one} and two in {other}. "
                        f"{marks.names((near, close))} cannot both be {symbol}, so "
                        f"{marks.names((end, tip), 'or')} is. A cell that sees both cannot be.",
                        (one, other),
                        (end, near, close, tip),
                        1 << digit,
                        struck,
                        links=chained(Claim((it,), digit) for it in (end, near, close, tip)),
                    )


def empty_rectangle(marks: Marks) -> Iterator[Step]:
    """A box has a digit only in a row and a column, and one of a line's two places sees an arm."""
    shape = marks.shape
    for digit, cells in promising(marks):
        symbol = SYMBOLS[digit]
        pairs = [pair for pair in _pairs(shape, cells) if pair[0].kind != "box"]
        for box, (line, arm), (cross, rest) in _corners(shape, cells):
            seeing = marks.seen_by(*arm)
            for unit, both in pairs:
                if both & box.mask or (both & seeing).bit_count() != 1:
                    continue
                (near,), (far,) = members(both & seeing), members(both & ~seeing)
                if struck := marks.within(marks.seen_by(far, *rest) & ~box.mask, 1 << digit):
                    yield Step(
                        f"Look at where {symbol} can go in {box} and {unit}.",
                        f"In {box}, {symbol} fits only in {line} and {cross}. In {unit}, it is in "
                        f"{marks.names((far, near), 'or')}. If it is in {shape.name(near)}, the "
                        f"{symbol} of {box} is in {cross}. Either way, {marks.cannot(struck)}.",
                        (box, unit),
                        (far, near, *arm, *rest),
                        1 << digit,
                        struck,
                        links=chained(Claim(it, digit) for it in ((far,), (near,), arm, rest)),
                    )


_Arm = tuple[Unit, tuple[int, ...]]


def _corners(shape: Shape, cells: int) -> Iterator[tuple[Unit, _Arm, _Arm]]:
    """Yield each box whose places are in a line and, for the rest, in one that crosses it."""
    for box in shape.boxes:
        places = cells & box.mask
        for way in (0, 1):
            for line in dict.fromkeys(shape.units_of[cell][way] for cell in members(places)):
                if rest := places & ~line.mask:
                    cross = shape.units_of[rest.bit_length() - 1][1 - way]
                    if not rest & ~cross.mask:
                        yield box, (line, members(places ^ rest)), (cross, members(rest))


def colouring(marks: Marks) -> Iterator[Step]:
    """Units with two places for a digit join cells into two colours, of which just one is true."""
    shape = marks.shape
    for digit, cells in promising(marks):
        symbol = SYMBOLS[digit]
        for colours, joints in sorted(_clusters(shape, cells), key=lambda it: len(it[1])):
            seen = [0, 0]
            for side, colour in enumerate(colours):
                for cell in members(colour):
                    seen[side] |= shape.sees[cell]
            if seen[0] & colours[0]:
                colours, seen = colours[::-1], seen[::-1]
            if clashing := members(seen[1] & colours[1]):
                twin = members(shape.sees[clashing[0]] & colours[1])[0]
                falling = colours[1]
                why = (
                    f"Each line joins the only two places for {symbol} in a unit, so either all "
                    f"the squares are {symbol} or all the circles. The circles "
                    f"{marks.names((clashing[0], twin))} see each other, so no circle is {symbol}."
                )
            else:
                falling = seen[0] & seen[1]
                why = (
                    f"Each line joins the only two places for {symbol} in a unit, so either all "
                    f"the filled squares are {symbol} or all the hollow ones. "
                    f"A cell that sees one of each cannot be {symbol}."
                )
            if struck := marks.within(falling, 1 << digit):
                yield Step(
                    f"Look at the units with two places for {symbol}, and colour those by turns.",
                    why,
                    (),
                    members(colours[0] | colours[1]),
                    1 << digit,
                    struck,
                    off=marks.within(colours[1], 1 << digit),
                    links=tuple(link((a, digit), (b, digit), True) for a, b in joints),
                )


def _clusters(shape: Shape, cells: int) -> Iterator[tuple[list[int], list[tuple[int, int]]]]:
    """Yield the two colours of each cluster, and the pairs of cells that join it."""
    partners: dict[int, int] = {}
    for _, both in _pairs(shape, cells):
        for cell in members(both):
            partners[cell] = partners.get(cell, 0) | both
    while partners:
        queue = [(min(partners), 0)]
        colours, joints = [1 << queue[0][0], 0], []
        for cell, side in queue:
            for other in members(partners.pop(cell) & ~colours[0] & ~colours[1]):
                colours[1 - side] |= 1 << other
                joints.append((cell, other))
                queue.append((other, 1 - side))
        if len(joints) > 1:
            yield colours, joints
