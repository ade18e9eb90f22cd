"""The parts that choose an option's value, and the form of a game's options."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator
from functools import partial
from itertools import chain, combinations
from typing import Any

from attrs import evolve

from ludolog.api import BadOption, Numbers, Option, Options
from ludolog.engine.options import allowed, applies, in_rooms
from ludolog.engine.rules import Rules
from ludolog.present import models as m

_MOST_BUTTONS = 12


def _is_stepped(option: Option) -> bool:
    many = len(option.choices) > _MOST_BUTTONS and type(option.default) is int
    return many or isinstance(option.choices, Numbers)


def chooser(id: str, option: Option, value: Any, change: Callable[[Any], object]) -> m.Part:
    """Return buttons, or a stepper for many numbers. A half-typed value is a text."""
    if _is_stepped(option):
        return _stepper(id, option, value, change)
    return m.choice(id, option.label, {**option.choices}, value, change)


def _stepper(
    id: str, option: Option, value: int | str, change: Callable[[Any], object]
) -> m.Stepper:
    numbers, label = sorted(option.choices), option.label
    here = value if isinstance(value, int) else _number(value)

    def typed(text: str) -> None:
        change(_number(text) if _number(text) in option.choices else text)

    def step(name: str, word: str, icon: str, index: int) -> m.Action:
        able = 0 <= index < len(numbers)
        go = partial(change, numbers[index * able])
        return m.icon_button(f"{id}/{name}", f"{label}: {word}", go, icon, "outline", able)

    here = numbers[0] - 1 if here is None else here
    return m.Stepper(
        label,
        step("less", "less", "minus", bisect_left(numbers, here) - 1),
        m.Field(id, label, str(value), typed, limit=9, numeric=True),
        step("more", "more", "plus", bisect_right(numbers, here)),
        f"{numbers[0]} to {numbers[-1]}",
    )


def _number(text: str) -> int | None:
    try:
        return int(text)
    except ValueError:
        return None


class OptionsForm:
    """A choice for each option that applies: for `only` some, or as far as it fits `in_room`."""

    def __init__(
        self,
        rules: Rules,
        options: Options,
        only: Collection[str] | None = None,
        *,
        in_room: bool = False,
    ) -> None:
        self.rules, self._only = rules, only
        self._options = in_rooms(rules.options, rules.info) if in_room else rules.options
        self._values = {
            o.key: options[o.key] if options.get(o.key) in o.choices else o.default
            for o in self._options
        }
        self._gave_way = ""

    @property
    def options(self) -> dict[str, Any]:
        """The chosen values. Raises `BadOption` while they do not go together."""
        values = {}
        for option, value in self._applying():
            if value not in option.choices:
                raise BadOption(f"{option.label} must be {allowed(option)}.")
            values[option.key] = value
        return self.rules.resolve(values)

    @property
    def problem(self) -> str:
        """Why there are no `options`, or ""."""
        try:
            _ = self.options
        except BadOption as error:
            return str(error)
        return ""

    def parts(self) -> Iterator[m.Part]:
        choices = [
            chooser(f"set/{it.key}", it, value, partial(self._choose, it))
            for it, value in self._applying()
            if self._is_asked(it)
        ]
        if choices:
            yield m.Section(choices, flow="grid")
        if problem := self.problem:
            yield m.Notice(problem, "warning")
        elif self._gave_way:
            yield m.Notice(self._gave_way)

    def _is_asked(self, option: Option) -> bool:
        return len(option.choices) > 1 if self._only is None else option.key in self._only

    def _choose(self, option: Option, value: Any) -> None:
        """Take a value. Up to two buttons that clash with it give way to their defaults."""
        chosen = self._values = {**self._values, option.key: value}
        problem, self._gave_way = self.problem, ""
        if not problem or _is_stepped(option):
            return
        others = [it for it, _ in self._applying() if it.key != option.key and self._is_asked(it)]
        others = [it for it in reversed(others) if not _is_stepped(it)]
        for yielding in chain(combinations(others, 1), combinations(others, 2)):
            self._values = chosen | {it.key: it.default for it in yielding}
            if not self.problem and any(it.key == option.key for it, _ in self._applying()):
                now = (f"{it.label} is now {it.choices[it.default]}." for it in yielding)
                self._gave_way = " ".join((problem, *now))
                return
        self._values = chosen

    def _applying(self) -> Iterator[tuple[Option, Any]]:
        effective: dict[str, Any] = {}
        for option in self._options:
            value = self._values[option.key]
            if option.key == "people" and self.rules.info.most_seats:
                option, value = _seated(option, value, effective["players"])
            chosen = applies(option, effective)
            effective[option.key] = value if chosen else option.default
            if chosen:
                yield option, value


def _seated(people: Option, value: int | str, seats: int | str) -> tuple[Option, int | str]:
    """Offer no more people than there are seats."""
    if isinstance(seats, str):
        return people, value
    fitting = {count: text for count, text in people.choices.items() if count <= seats}
    return evolve(people, choices=fitting), value if isinstance(value, str) else min(value, seats)
