"""A total that may be wrong asks one question, and a right total asks nothing.

Ann has gone out. Ben holds three cards, and Cy holds two. Positions are in card lengths.
"""

import json

import pytest

from scorekeeper.counting.count import Count
from support.scripted_count import ScriptedCount, card_row
from support.scripted_game import ScriptedGame

PILE = card_row("red-1", y=3, on_pile=True)
BENS = ("blue-7", "green-skip", "yellow-2")
CYS = ("blue-7", "red-9")


def counting(doubts=(), last_card="red-1", **setup):
    game = ScriptedGame("red-5", turns=True, **setup)
    for player, held in (("Ann", 1), ("Ben", 3), ("Cy", 2)):
        game.say("holds", player=player, count=held)
    game.say("play", card=last_card, player="Ann", camera=True, guess=False, doubts=list(doubts))
    return ScriptedCount(game, camera=True)


def asked(count):
    return [heap["question"] for heap in count.shown["heaps"] if heap["question"]] + count.cards_asked_about


def test_all_the_cards_ask_nothing():
    count = counting()
    count.sees(*PILE, *card_row(*BENS, hand=1), *card_row(*CYS, x=3, hand=2))
    assert (count.points, asked(count), count.shown["sure"], count.heap["tally"]) == (
        45,
        [],
        True,
        "That is all 5 cards.",
    )


def test_a_heap_is_asked_about_by_its_players_name():
    count = counting()
    count.sees(*PILE, *card_row("yellow-2", hand=1), *card_row(*CYS, x=3, hand=2))
    assert (asked(count), count.shown["sure"]) == (["Ben had 3 cards and I can see 1. Spread them out."], False)


def test_a_heap_is_asked_about_although_the_hands_are_in_doubt():
    count = counting(doubts=["Ben"])
    count.sees(*PILE, *card_row("yellow-2", hand=1), *card_row(*CYS, x=3, hand=2))
    assert asked(count) == ["I may have lost count. Ben had 3 cards and I can see 1. Spread them out."]


def test_a_heap_that_is_picked_up_and_spread_out_counts_once():
    count = counting()
    count.sees(*PILE, *card_row("yellow-2", hand=1), *card_row(*CYS, x=3, hand=2))
    count.sees(*PILE, *card_row(*CYS, x=3, hand=2))
    count.sees(*PILE, *card_row(*BENS, hand=1), *card_row(*CYS, x=3, hand=2))
    assert (count.points, asked(count)) == (45, [])


def test_a_hand_that_is_dropped_on_the_pile_is_to_be_spread_out_and_not_counted_by_its_top_card():
    count = counting()
    count.sees(*card_row("yellow-2", y=3, on_pile=True), *card_row(*CYS, hand=1), thrown=["yellow-2"])
    assert asked(count) == ["Ben had 3 cards and I can see 0. Spread them out."]


def test_the_one_card_that_is_missing_is_offered_if_it_lies_on_the_pile():
    count = counting()
    on_pile = card_row("red-9", y=3, on_pile=True)
    count.sees(*on_pile, *card_row(*BENS, hand=1), *card_row("blue-7", x=3, hand=2), thrown=["red-9"])
    assert asked(count) == ["red-9"]


@pytest.mark.parametrize("table_is_seen_empty", [True, False])
def test_one_hand_after_another_in_the_same_spot_adds_up_with_its_twin(table_is_seen_empty):
    count = counting()
    count.sees(*PILE, *card_row(*BENS, hand=1))
    if table_is_seen_empty:
        count.sees(*PILE)
    count.sees(*PILE, *card_row(*CYS, hand=1))
    assert (count.points, asked(count), count.shown["sure"]) == (45, [], True)


def test_a_hand_that_is_put_on_the_pile_once_counted_does_not_stop_the_next():
    count = counting()
    count.sees(*PILE, *card_row(*BENS, hand=1))
    on_pile = card_row("yellow-2", y=3, on_pile=True)
    count.sees(*on_pile, thrown=["yellow-2"])
    count.sees(*on_pile, *card_row(*CYS, hand=1), thrown=["yellow-2"])
    assert (count.points, asked(count)) == (45, [])


def test_a_card_that_turns_up_in_the_sweep_does_not_fill_a_gap_in_the_count():
    count = counting()
    count.sees(*PILE, *card_row(*BENS[1:], hand=1), *card_row(*CYS, x=3, hand=2))
    count.sees(*card_row("red-9", y=3, on_pile=True), *card_row("red-5", x=1.1, y=3), thrown=["red-9"])
    assert (count.points, count.shown["sure"]) == (38, False)


def test_nothing_is_added_once_the_table_has_been_swept():
    count = counting()
    count.sees(*PILE, *card_row(*BENS, hand=1))
    count.sees()
    count.sees(*card_row("wild", "red-4"))
    assert (count.points, count.heap["watched"]) == (29, False)


def test_a_hand_that_is_picked_up_and_laid_down_card_by_card_counts_once():
    count = ScriptedCount(ScriptedGame("red-5", "red-1"), camera=True)
    count.sees(*PILE, *card_row(*BENS, hand=1))
    for laid in range(4):
        count.sees(*PILE, *card_row(*BENS[:laid], x=3, step=1.2))
    assert (count.points, asked(count)) == (29, [])


@pytest.mark.parametrize(("symbol_is_sure", "asks"), [(True, False), (False, True)])
def test_a_doubt_about_a_card_is_asked_about_only_if_it_changes_the_points(symbol_is_sure, asks):
    count = counting()
    count.sees(*PILE, *card_row(*BENS), *card_row(*CYS, x=3, sure=False, symbol_is_sure=symbol_is_sure))
    assert bool(asked(count)) == asks != count.shown["sure"]


def test_the_last_penalty_is_mentioned_only_until_its_cards_are_there():
    count = counting(last_card="red-draw2")
    count.sees(*card_row(*BENS), *card_row(*CYS, x=3))
    assert "Ben takes 2 first" in count.shown["reminders"][0]
    count.sees(*card_row(*BENS), *card_row(*CYS, x=3), *card_row("red-2", "red-3", y=1.5))
    assert (count.shown["reminders"], count.shown["sure"]) == ([], True)


def test_under_lowest_the_cards_in_front_of_a_seat_are_that_players():
    count = counting(scoring="lowest")
    count.count = count.count.with_scan_started(1, by_seat=True)
    count.sees(*PILE, *card_row(*CYS, x=3, seat=2))
    count.sees(*PILE, *card_row(*CYS, x=3, seat=2), *card_row(*BENS, seat=1))
    assert (count.shown["sure"], count.confirm()) == (True, [0, 29, 16])


def test_under_lowest_a_hand_in_the_middle_goes_to_the_player_who_held_so_many():
    count = counting(scoring="lowest")
    count.count = count.count.with_scan_started(1, by_seat=True)
    count.sees(*PILE, *card_row(*CYS, hand=1))
    count.sees(*PILE, *card_row(*CYS, hand=1), *card_row(*BENS, x=3, hand=2))
    assert count.confirm() == [0, 29, 16]


def test_cards_that_were_counted_for_the_real_winner_go_to_someone_else():
    count = ScriptedCount(ScriptedGame(scoring="lowest"), camera=True)
    count.sees(*card_row(*BENS))
    count.tap("winner", winner=1)
    assert [(heap["holder"], heap["points"]) for heap in count.shown["heaps"]] == [(0, 29), (2, None)]


def test_a_count_that_release_0_2_0_stored_opens():
    count = counting()
    count.sees(*card_row(*BENS))
    stored = json.loads(json.dumps(count.count.to_json())) | {"glimpsed": []}
    del stored["asking"], stored["by_seat"], stored["pile_is_mixed"]
    for card in stored["cards"]:
        card["spot"] = {key: card["spot"][key] for key in ("card", "sure", "corners", "outline", "on_pile")}
    assert Count.from_json(stored) == count.count
