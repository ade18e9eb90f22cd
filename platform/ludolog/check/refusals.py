"""Offers a game the moves, setups and texts that a damaged file or a typing slip would."""

from collections.abc import Iterator, Sequence
from enum import Enum
from random import Random
from typing import Any

from attrs import astuple, evolve, fields, has

from ludolog.api import Frame, Game, IllegalMove, LudologError
from ludolog.base.errors import PluginError
from ludolog.check.sameness import difference
from ludolog.check.watched import Watched, refusal

_ABSURD = 1_000_003
_TEXTS = ("", "?", "0", "-1", "99999", "a1 b2", "r1c1=", "²", "1,", "9" * 5000)


def check_moves(
    rules: Watched, state: Any, seat: int, known: Sequence[Any], rng: Random, tally: Any
) -> None:
    """Try listed moves, moves that were good elsewhere, and moves with one wrong field."""
    view = rules.call(Game.view, state, seat)
    legal = rules.call(Game.legal_moves, view, seat) if rules.can(Game.legal_moves) else None
    for move in rng.sample(list(legal or ()), min(len(legal or ()), 4)):
        if isinstance(error := refusal(rules, "apply", state, seat, move), IllegalMove):
            text = f"legal_moves() lists {move!r:.80}, and apply() refuses it: {error}"
            rules.note("illegal moves", "listed", text)
    for good in rng.sample(known, min(len(known), 3)):
        _check_notation(rules, state, view, seat, good)
        absurd = list(_typed(rules, _variants(good, (_ABSURD, -_ABSURD), rng, cuts=False)))
        for move in [good, *absurd, *_typed(rules, _variants(good, (-1, 0), rng))]:
            error = refusal(rules, "apply", state, seat, move)
            if isinstance(error, PluginError):
                advice = f"For {move!r:.80}, check the fields first and raise IllegalMove."
                rules.note_error(error, "illegal moves", advice)
            elif error is not None and not isinstance(error, IllegalMove):
                text = f"apply() refuses {move!r:.80} with {error!r:.80}. Raise IllegalMove."
                rules.note("illegal moves", "kind", text)
            elif error is None and move in absurd:
                text = f"apply() accepts {move!r:.80}. Check each field, and raise IllegalMove."
                rules.note("illegal moves", "absurd", text)
            elif error is None and legal is not None and _simple(move) and move not in legal:
                text = f"apply() accepts {move!r:.80}, which legal_moves() does not list."
                rules.note("illegal moves", "unlisted", f"{text} Raise IllegalMove, or list it.")
            elif error is None:
                rules.call(Game.outcome, rules.call(Game.apply, state, seat, move), tally)


def check_setups(rules: Watched, setup: Any, rng: Random) -> None:
    """`start` must refuse a damaged setup, unless the game can go on to draw it."""
    # Large numbers stay out: as the size of a board, one would fill the memory.
    for damaged in _typed(rules, _variants(setup, (-1, 0, 101), rng), "setup"):
        try:
            view = rules.call(Game.view, rules.call(Game.start, damaged), 0)
            players = Frame().players * rules.info.seats
            frame = Frame(players=players, ui=rules.game.first_ui, tally=rules.game.first_tally)
            rules.guard("scene", rules.game.scene, view, rules.completed(frame))
        except PluginError as error:
            advice = f"For {damaged!r:.100}, raise BadPuzzle in start(): setups arrive in files."
            rules.note_error(error, "bad setups", advice)
        except LudologError:
            continue


def check_texts(rules: Watched, view: Any) -> None:
    for text in _TEXTS:
        for method, given, answer in (
            ("read_move", (view, text), "MalformedMove"),
            ("read_puzzles", (text,), "UnknownFormat or BadPuzzle"),
        ):
            if rules.can(getattr(Game, method)) and isinstance(
                e := refusal(rules, method, *given), PluginError
            ):
                rules.note_error(e, "notation", f"For {text!r:.20}, raise {answer}.")


def _check_notation(rules: Watched, state: Any, view: Any, seat: int, move: Any) -> None:
    if refusal(rules, "apply", state, seat, move):
        return
    text = rules.write_move(move)
    try:
        read = rules.read_move(view, text)
        # Two spellings of a move are as good as one, if they do the same.
        if difference(move, read):
            problem = difference(*(rules.call(Game.apply, state, seat, m) for m in (move, read)))
        else:
            problem = ""
    except LudologError as error:
        problem = str(error).rstrip(".")
    if problem:
        said = f"{move!r:.80} is written {text!r:.60}, which does not read back: {problem}."
        rules.note("notation", "move", f"{said} Make read_move() the inverse of write_move().")


def _simple(move: Any) -> bool:
    """Moves that hold a collection may be too many to list."""
    values = astuple(move, recurse=False)
    return all(isinstance(value, int | str | Enum | None) for value in values)


def _typed(rules: Watched, values: Iterator[Any], name: str = "") -> Iterator[Any]:
    """Pass on the values that the host's own check of types would let through."""
    names = {kind: name for name, kind in rules.game.moves.items()}
    for value in values:
        try:
            yield rules.unpack(name or names[type(value)], rules.plain(value))
        except (ValueError, KeyError, LudologError):
            continue


def _variants(value: Any, numbers: Sequence[int], rng: Random, cuts: bool = True) -> Iterator[Any]:
    """Yield copies with one number replaced, or with `cuts` one text or collection spoiled."""
    if has(type(value)):
        for field in fields(type(value)):
            for other in _variants(getattr(value, field.name), numbers, rng, cuts):
                try:
                    yield evolve(value, **{field.alias: other})
                except (ValueError, TypeError, LudologError):  # A validator has refused it.
                    continue
    elif type(value) is int:
        yield from numbers
    elif type(value) is str and cuts:
        yield from ("", value[:-1] + "?", value + value)
    elif isinstance(value, tuple | frozenset) and value:
        items = list(value) if isinstance(value, tuple) else sorted(value, key=repr)
        kind, index = tuple if isinstance(value, tuple) else frozenset, rng.randrange(len(items))
        if cuts:
            yield from (kind(()), kind(items[:-1]), kind([*items, items[index]]))
        for other in _variants(items[index], numbers, rng, cuts):
            yield kind([*items[:index], other, *items[index + 1 :]])
