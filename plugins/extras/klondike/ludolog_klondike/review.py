"""A look back at a match, from what the player could see."""

from collections.abc import Sequence

from ludolog import api
from ludolog.api import kit
from ludolog.api.kit import cards
from ludolog_klondike import rules
from ludolog_klondike.rules import Turn, View


def out_of_play(view: View) -> int:
    return sum(view.down) + view.stock + len(view.waste)


def review(line: Sequence[api.Played]) -> api.Review:
    remarks = {number: api.Remark(text) for number, text in kit.longest_thinks(line).items()}
    missed, idle_passes, idle = set[str](), 0, False
    for number, played in enumerate(line, 1):
        before, after = played.before, played.after
        if not isinstance(played.move, Turn):
            idle = False
            if any(before.down) and not any(after.down):
                remarks[number] = api.Remark("The last hidden card of the columns is up.", "good")
            continue
        ups = {
            it.card for it, pile in rules.shifts(before) if rules.uncovers(before, it.card, pile)
        }
        if new := sorted(ups - missed):
            missed |= ups
            text = f"Moving the {cards.name(new[0])} would have turned a card up."
            remarks[number] = api.Remark(text, "bad")
        if after.passes > before.passes:
            if idle:
                idle_passes += 1
                remarks[number] = api.Remark("A whole pass through the stock with no move.", "bad")
            idle = True
    figures = (
        api.Figure("Waste turned over", line[-1].after.passes, key="passes"),
        api.Figure("Idle passes", idle_passes, key="idle_passes"),
        api.Figure("Chances left waiting", len(missed), key="missed"),
    )
    values = tuple(map(out_of_play, [line[0].before, *(played.after for played in line)]))
    return api.Review("Cards still to bring into play", values, remarks, figures=figures)
