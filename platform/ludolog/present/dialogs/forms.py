"""The parts that choose an option's value, and the form of a game's options."""

from bisect import bisect_left, bisect_right
from collections.abc import Callable, Collection, Iterator
from functools import partial
from typing import Any

from attrs import evolve

from ludolog.api import BadOption, Numbers, Option, Options
from ludolog.engine.options import allowed, applies, in_rooms
from ludolog.engine.rules import Rules
from ludolog.present import models as m

_MOST_BUTTONS = 12


def chooser(id: str, option: Option, value: Any, change: Callable[[Any], object]) -> m.Part:
    """Return buttons, or a stepper for many numbers. A half-typed value is a text."""
    many = len(option.choices) > _MOST_BUTTONS and type(option.default) is int
    if many or isinstance(option.choices, Numbers):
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
        m.Field(id, label, str(value), typed, limit=9),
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
            chooser(f"set/{it.key}", it, value, partial(self._values.__setitem__, it.key))
            for it, value in self._applying()
            if (len(it.choices) > 1 if self._only is None else it.key in self._only)
        ]
        if choices:
            yield m.Section(choices, flow="grid")
        if problem := self.problem:
            yield m.Notice(problem, "warning")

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
