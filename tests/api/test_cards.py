import re
from pathlib import Path

import pytest

from ludolog.api import MalformedMove
from ludolog.api.kit import cards
from ludolog.drawing.shapes import bounds, walk


def test_the_deck_has_each_rank_of_each_suit_and_every_card_reads_back():
    pairs = [(cards.suit(card), cards.rank(card)) for card in cards.DECK]
    assert pairs == [(suit, rank) for suit in cards.SUITS for rank in range(1, 14)]
    assert [cards.read(f" {card.lower()}") for card in cards.DECK] == [*cards.DECK]
    assert [cards.is_red(f"A{suit}") for suit in cards.SUITS] == [False, True, False, True]
    assert (cards.name(cards.read("th")), cards.name("QS")) == ("10 of hearts", "queen of spades")


@pytest.mark.parametrize("text", ["", "1H", "11S", "QX", "H", "QHH"])
def test_what_is_no_card_is_refused(text):
    with pytest.raises(MalformedMove, match="not a card"):
        cards.read(text)


@pytest.mark.parametrize("fan", ["across", "down"])
@pytest.mark.parametrize("picture", [None, Path("picture.png")])
def test_a_card_keeps_within_its_edges_and_its_keys_are_its_own(fan, picture):
    drawn = [cards.face(card, 1, 2, width=2, fan=fan, picture=picture) for card in cards.DECK]
    drawn.append(cards.back("back", 1, 2, width=2, picture=picture))
    assert {bounds(it) for it in drawn} == {(1, 2, 3, 2 + 2 * cards.HEIGHT)}
    keys = [node.key for node, *_ in walk(drawn)]
    assert len(keys) == len(set(keys))


def test_the_reference_has_every_name():
    page = (Path(__file__).parents[2] / "docs" / "cards.md").read_text("utf-8")
    assert {*cards.__all__} <= {*re.findall(r"`(\w+)", page)}
