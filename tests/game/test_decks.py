"""The decks as values, and their cards as people type them."""

import pytest

from scorekeeper.game.cards import RecordError, parse_card
from scorekeeper.game.decks import DECKS
from support.scripted_game import ScriptedGame


@pytest.mark.parametrize(
    ("name", "size"), [("classic", 108), ("flip", 112), ("no-mercy", 168), ("packs", 108), ("dos", 108)]
)
def test_each_side_has_as_many_cards_as_the_box(name, size):
    sizes = {sum(spec.copies for spec in side.cards.values() if spec.in_box) for side in DECKS[name].sides}
    assert sizes == {size}


@pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)
def test_a_name_means_the_same_in_every_deck(deck):
    assert [parse_card(str(card)).face for card in deck.accepted_cards] == [card.face for card in deck.accepted_cards]
    assert all(parse_card(name) in deck for name in deck.cover)


@pytest.mark.parametrize(("typed", "card"), [
    ("+4", "wild-draw4"), ("red +4", "red-draw4"), ("wild +2", "wild-draw2"), ("Wild Draw Color", "wild-draw-color"),
    ("teal skip everyone", "teal-skip-all"), ("+10", "wild-draw10"), ("roulette", "wild-roulette"),
    ("Queen of Spades", "spades-queen"), ("10H", "hearts-10"), ("green ten", "green-10"), ("dark wild", "wild-dark"),
    ("red #", "red-wild-number"), ("Blue Wild #", "blue-wild-number"), ("wild #", "wild-number"), ("red #5", "red-5"),
])  # fmt: skip
def test_ways_to_type_the_cards_of_other_decks(typed, card):
    assert str(parse_card(typed)) == card


def test_a_letter_that_could_be_two_colours_is_refused():
    with pytest.raises(RecordError, match="is not a card"):
        parse_card("p5")


@pytest.mark.parametrize(("edition", "event", "cause"), [
    ("classic", {"event": "start", "card": "purple 5"}, "not a card of the Classic deck"),
    ("classic", {"event": "start", "card": "wild", "color": "teal"}, 'unknown colour "teal"; choose from red'),
    ("flip", {"event": "out", "player": "Ann", "left": ["red 0"]}, "not a card of the Flip deck"),
    ("no-mercy", {"event": "challenge", "hand": ["wild"]}, "not a card of the No Mercy deck"),
    ("packs", {"event": "change", "points": {"skip": 5}}, "not a kind of card in the Playing cards deck"),
])  # fmt: skip
def test_what_a_deck_lacks_is_refused_by_name(edition, event, cause):
    with pytest.raises(RecordError, match=cause):
        ScriptedGame(edition=edition).say(**event)


def test_points_for_a_draw_four_go_to_the_one_that_the_deck_has():
    assert ScriptedGame(points={"+4": 7}).out("Ann", ["wild-draw4"])["scores"]["Ann"] == 7
    assert (
        ScriptedGame(edition="no-mercy", points={"+4": 7}).out("Ann", ["red-draw4", "wild-draw6"])["scores"]["Ann"]
        == 57
    )


def test_the_newer_wilds_have_the_corner_of_a_plain_one():
    deck = DECKS["2018"]
    alike = ["wild", "wild-shuffle", "wild-swap", "wild-custom"]
    assert [str(card) for card in deck.cards_with_same_corner(parse_card("wild-swap"))] == alike
    assert deck.cards_with_same_corner(parse_card("red-5")) == (parse_card("red-5"),)
