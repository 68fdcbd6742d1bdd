"""Scans of the table count each leftover once, however it is moved, covered or misread.

Positions are in card lengths.
"""

from dataclasses import replace
from random import Random

import pytest

from scorekeeper.counting import scans
from support.scripted_count import ScriptedCount, card_row
from support.scripted_game import ScriptedGame

HAND = ("yellow-skip", "green-7", "green-8", "blue-4", "yellow-4", "blue-1", "blue-9")


@pytest.fixture
def counting():
    """A count in which the camera has just found the seven cards of `HAND`."""
    scripted = ScriptedCount(ScriptedGame("red-1", "red-2", "red-3"), camera=True)
    scripted.sees(*card_row(*HAND))
    assert scripted.points == 53
    return scripted


def test_a_removed_card_stays_removed(counting):
    counting.tap("remove", of=[counting.id_of("yellow-skip")])
    counting.sees(*card_row(*HAND))
    counting.sees(*card_row(*HAND, x=0.4))
    assert counting.confirm()[0] == 33


def test_a_corrected_card_is_not_counted_again_as_what_it_looks_like(counting):
    counting.tap("rename", of=counting.id_of("blue-1"), card="blue-7")
    counting.tap("scan")
    counting.sees(*card_row(*HAND))
    assert counting.points == 59


def test_the_next_player_does_not_get_the_same_cards():
    counting = ScriptedCount(ScriptedGame(scoring="lowest"), camera=True)
    counting.sees(*card_row(*HAND))
    counting.tap("rename", of=counting.id_of("blue-1"), card="blue-7")
    counting.tap("scan", holder=2)
    counting.sees(*card_row(*HAND), *card_row("blue-1", "red-2", y=2))
    assert counting.confirm() == [0, 59, 3]


@pytest.mark.parametrize("scan_more", [False, True])
def test_a_covered_card_stays_and_its_twin_counts_too(scan_more):
    counting = ScriptedCount(camera=True)
    counting.sees(*card_row("red-5", "blue-7", "green-8", step=1))
    if scan_more:
        counting.tap("scan")
    counting.sees(
        *card_row("blue-7", "green-8", x=1, step=1), *card_row("yellow-skip", x=-0.1, y=-0.1), *card_row("red-5", y=2)
    )
    assert counting.points == 45


@pytest.mark.parametrize(("above", "points", "doubt"), [("yellow-skip", 25, None), ("red-9", 14, "Twice?")])
def test_a_card_laid_squarely_on_another_is_a_second_card(above, points, doubt):
    counting = ScriptedCount(camera=True)
    counting.sees(*card_row("red-5"))
    counting.sees(*card_row(above), times=5)
    assert (counting.points, counting.heap["parts"][0]["cards"][1]["doubt"]) == (points, doubt)


@pytest.mark.parametrize("under_the_hand", ["yellow-skip", "yellow-2", None])
def test_a_card_that_is_half_read_as_it_lands_does_not_replace_the_one_beneath(under_the_hand):
    counting = ScriptedCount(camera=True)
    counting.sees(*card_row("red-5"))
    counting.sees(*card_row(under_the_hand, sure=False), times=1)
    counting.sees(*card_row("yellow-skip"), times=3)
    assert counting.points == 25


def test_a_reading_that_flickers_is_one_card(counting):
    for name, sure in (("blue-7", False), (None, False), ("blue-1", True), ("green-1", False)):
        spots = card_row(*HAND)
        spots[5] = replace(spots[5], card=name, sure=sure)
        counting.sees(*spots)
        assert counting.points == 53


def test_an_unsure_card_that_is_moved_to_be_read_is_one_card():
    counting = ScriptedCount(camera=True)
    counting.sees(*card_row("red-5"), *card_row("blue-1", x=1, sure=False))
    counting.sees(*card_row("red-5"), *card_row("blue-7", x=3))
    assert counting.points == 12


def test_a_passing_arm_and_a_card_in_a_hand_change_nothing(counting):
    for step in range(6):
        counting.sees(*card_row(*HAND[:2]), *card_row("wild", x=step, y=3), times=1)
        assert counting.points == 53
    counting.sees(*card_row(*HAND))
    assert counting.points == 53


def test_a_sweep_keeps_the_count_and_the_next_first_card_is_only_asked_about(counting):
    counting.sees(times=4)
    counting.sees(*card_row("blue-3"))
    assert (counting.points, counting.cards_asked_about) == (53, ["blue-3"])
    counting.sees(times=4)
    assert (counting.points, counting.cards_asked_about) == (53, [])


def test_a_second_batch_in_the_same_place_counts_and_a_twin_in_it_is_pointed_out(counting):
    counting.tap("scan")
    counting.sees(times=4)
    counting.sees(*card_row("red-9", "red-2", "blue-9"))
    assert (counting.points, [card["doubt"] for card in counting.heap["parts"][1]["cards"]]) == (
        73,
        [None, None, "Twice?"],
    )


@pytest.mark.parametrize("scans_between", [0, 4])
def test_a_second_batch_keeps_the_cards_that_it_shares_with_the_first(scans_between):
    counting = ScriptedCount(camera=True)
    counting.sees(*card_row("wild", "red-5", "blue-skip"))
    counting.tap("scan")
    counting.sees(times=scans_between)
    counting.sees(*card_row("blue-skip", "green-4", "wild", y=2))
    assert counting.points == 149


def test_a_whole_hand_that_is_carried_elsewhere_counts_once(counting):
    counting.tap("scan")
    counting.sees(times=4)
    counting.sees(*card_row(*reversed(HAND), y=2))
    assert counting.points == 53


def test_cards_thrown_on_the_pile_are_asked_about(counting):
    pile = [*card_row("red-2", "red-3", y=3, on_pile=True), *card_row("green-3", y=3.3, on_pile=True)]
    counting.sees(*card_row(*HAND), *pile)
    assert (counting.points, counting.cards_asked_about, len(counting.shown["leftOut"])) == (53, ["green-3"], 2)
    counting.tap("include", of=[counting.shown["questions"][0]["cards"][0]["id"]])
    counting.sees(*card_row(*HAND), *pile)
    assert (counting.points, counting.cards_asked_about) == (56, [])


def test_a_card_taken_off_the_pile_is_counted(counting):
    counting.sees(*card_row(*HAND), *card_row("green-3", y=3, on_pile=True))
    counting.sees(*card_row(*HAND), *card_row("green-3", y=1.5))
    assert (counting.points, counting.cards_asked_about) == (56, [])


def test_pushing_everything_together_ends_the_scan(counting):
    counting.sees(*card_row(*HAND[:6]), *card_row("blue-9", y=3, on_pile=True))
    counting.sees(*card_row(*HAND[:6]), *card_row("wild", y=1.5))
    assert (counting.points, counting.cards_asked_about, counting.heap["watched"]) == (53, [], False)


def test_the_pile_is_left_out_although_the_camera_has_lost_it(counting):
    counting.sees(*card_row(*HAND), *card_row("red-3", y=3, on_pile=True))
    counting.sees(*card_row(*HAND), *card_row("red-3", "red-2", y=3))
    assert counting.points == 53


def test_last_rounds_leftovers_do_not_count_again(counting):
    counting.confirm()
    after = ScriptedCount(counting.game, camera=True)
    after.count = scans.exclude_earlier_leftovers(after.count, counting.count)
    after.sees(*card_row(*HAND), *card_row("blue-9", y=2))
    assert after.points == 9
    after.sees(*card_row(*HAND, y=4), *card_row("blue-9", y=2))  # these may be anybody's
    assert after.points == 62


@pytest.mark.parametrize("seed", range(40))
def test_however_they_are_nudged_hidden_and_scanned_again_each_card_counts_once(seed):
    rng = Random(seed)
    counting = ScriptedCount(camera=True)
    places = []  # the name, x and y of each card on the table
    for _ in range(30):
        act = rng.choice(["lay", "lay", "nudge", "bump", "arm", "more"])
        if act == "lay":
            places.append([f"red-{rng.randint(1, 4)}", 2.0 * len(places), 0.0])
        elif act == "nudge" and places:
            rng.choice(places)[2] += rng.uniform(-0.5, 0.5)
        elif act == "bump":
            places = [[name, x + 0.3, y - 0.3] for name, x, y in places]
        elif act == "arm":
            shown = rng.sample(places, len(places) // 3)
            counting.sees(*(card_row(name, x=x, y=y)[0] for name, x, y in shown), times=rng.randint(1, 5))
        elif act == "more":
            counting.tap("scan")
        counting.sees(*(card_row(name, x=x, y=y)[0] for name, x, y in places))
        assert (counting.points or 0) == sum(int(name[-1]) for name, _, _ in places)
