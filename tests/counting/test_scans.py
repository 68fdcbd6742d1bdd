"""A card in view is known by where it lies. Places are in card lengths."""

from dataclasses import replace
from random import Random

import pytest

from scorekeeper.counting import scans
from support.scripted_count import ScriptedCount, lying
from support.scripted_game import ScriptedGame

SEVEN = ("yellow-skip", "green-7", "green-8", "blue-4", "yellow-4", "blue-1", "blue-9")


@pytest.fixture
def table():
    counting = ScriptedCount(ScriptedGame("red-1", "red-2", "red-3"), camera=True)
    counting.sees(*lying(*SEVEN))
    assert counting.points == 53
    return counting


def test_a_removed_card_stays_removed(table):
    table.tap("remove", of=[table.id_of("yellow-skip")])
    table.sees(*lying(*SEVEN))
    table.sees(*lying(*SEVEN, x=0.4))
    assert table.confirm()[0] == 33


def test_a_corrected_card_is_not_counted_again_as_what_it_looks_like(table):
    table.tap("rename", of=table.id_of("blue-1"), card="blue-7")
    table.tap("scan")
    table.sees(*lying(*SEVEN))
    assert table.points == 59


def test_the_next_player_does_not_get_the_same_cards():
    table = ScriptedCount(ScriptedGame(scoring="lowest"), camera=True)
    table.sees(*lying(*SEVEN))
    table.tap("rename", of=table.id_of("blue-1"), card="blue-7")
    table.tap("scan", holder=2)
    table.sees(*lying(*SEVEN), *lying("blue-1", "red-2", y=2))
    assert table.confirm() == [0, 59, 3]


@pytest.mark.parametrize("more", [False, True])
def test_a_covered_card_stays_and_its_twin_counts_too(more):
    table = ScriptedCount(camera=True)
    table.sees(*lying("red-5", "blue-7", "green-8", step=1))
    if more:
        table.tap("scan")
    table.sees(*lying("blue-7", "green-8", x=1, step=1), *lying("yellow-skip", x=-0.1, y=-0.1), *lying("red-5", y=2))
    assert table.points == 45


@pytest.mark.parametrize(("above", "points", "doubt"), [("yellow-skip", 25, None), ("red-9", 14, "Twice?")])
def test_a_card_laid_squarely_on_another_is_a_second_card(above, points, doubt):
    table = ScriptedCount(camera=True)
    table.sees(*lying("red-5"))
    table.sees(*lying(above), times=5)
    assert (table.points, table.heap["parts"][0]["cards"][1]["doubt"]) == (points, doubt)


@pytest.mark.parametrize("under_the_hand", ["yellow-skip", "yellow-2", None])
def test_a_card_that_is_half_read_as_it_lands_does_not_replace_the_one_beneath(under_the_hand):
    table = ScriptedCount(camera=True)
    table.sees(*lying("red-5"))
    table.sees(*lying(under_the_hand, sure=False), times=1)
    table.sees(*lying("yellow-skip"), times=3)
    assert table.points == 25


def test_a_reading_that_flickers_is_one_card(table):
    for name, sure in (("blue-7", False), (None, False), ("blue-1", True), ("green-1", False)):
        spots = lying(*SEVEN)
        spots[5] = replace(spots[5], card=name, sure=sure)
        table.sees(*spots)
        assert table.points == 53


def test_an_unsure_card_that_is_moved_to_be_read_is_one_card():
    table = ScriptedCount(camera=True)
    table.sees(*lying("red-5"), *lying("blue-1", x=1, sure=False))
    table.sees(*lying("red-5"), *lying("blue-7", x=3))
    assert table.points == 12


def test_a_passing_arm_and_a_card_in_a_hand_change_nothing(table):
    for step in range(6):
        table.sees(*lying(*SEVEN[:2]), *lying("wild", x=step, y=3), times=1)
        assert table.points == 53
    table.sees(*lying(*SEVEN))
    assert table.points == 53


def test_a_sweep_keeps_the_count_and_the_next_first_card_is_only_asked_about(table):
    table.sees(times=4)
    table.sees(*lying("blue-3"))
    assert (table.points, table.asked) == (53, ["blue-3"])
    table.sees(times=4)
    assert (table.points, table.asked) == (53, [])


def test_a_second_batch_in_the_same_place_counts_and_a_twin_in_it_is_pointed_out(table):
    table.tap("scan")
    table.sees(times=4)
    table.sees(*lying("red-9", "red-2", "blue-9"))
    assert (table.points, [card["doubt"] for card in table.heap["parts"][1]["cards"]]) == (73, [None, None, "Twice?"])


@pytest.mark.parametrize("scans_between", [0, 4])
def test_a_second_batch_keeps_the_cards_that_it_shares_with_the_first(scans_between):
    table = ScriptedCount(camera=True)
    table.sees(*lying("wild", "red-5", "blue-skip"))
    table.tap("scan")
    table.sees(times=scans_between)
    table.sees(*lying("blue-skip", "green-4", "wild", y=2))
    assert table.points == 149


def test_a_whole_hand_that_is_carried_elsewhere_counts_once(table):
    table.tap("scan")
    table.sees(times=4)
    table.sees(*lying(*reversed(SEVEN), y=2))
    assert table.points == 53


def test_cards_thrown_on_the_pile_are_asked_about(table):
    pile = [*lying("red-2", "red-3", y=3, on_pile=True), *lying("green-3", y=3.3, on_pile=True)]
    table.sees(*lying(*SEVEN), *pile)
    assert (table.points, table.asked, len(table.shown["leftOut"])) == (53, ["green-3"], 2)
    table.tap("include", of=[table.shown["questions"][0]["cards"][0]["id"]])
    table.sees(*lying(*SEVEN), *pile)
    assert (table.points, table.asked) == (56, [])


def test_a_card_taken_off_the_pile_is_counted(table):
    table.sees(*lying(*SEVEN), *lying("green-3", y=3, on_pile=True))
    table.sees(*lying(*SEVEN), *lying("green-3", y=1.5))
    assert (table.points, table.asked) == (56, [])


def test_pushing_everything_together_ends_the_scan(table):
    table.sees(*lying(*SEVEN[:6]), *lying("blue-9", y=3, on_pile=True))
    table.sees(*lying(*SEVEN[:6]), *lying("wild", y=1.5))
    assert (table.points, table.asked, table.heap["watched"]) == (53, [], False)


def test_the_pile_is_left_out_although_the_camera_has_lost_it(table):
    table.sees(*lying(*SEVEN), *lying("red-3", y=3, on_pile=True))
    table.sees(*lying(*SEVEN), *lying("red-3", "red-2", y=3))
    assert table.points == 53


def test_last_rounds_leftovers_do_not_count_again(table):
    table.confirm()
    after = ScriptedCount(table.game, camera=True)
    after.count = scans.beside_what_is_left_of(after.count, table.count)
    after.sees(*lying(*SEVEN), *lying("blue-9", y=2))
    assert after.points == 9
    after.sees(*lying(*SEVEN, y=4), *lying("blue-9", y=2))  # these may be anybody's
    assert after.points == 62


@pytest.mark.parametrize("seed", range(40))
def test_however_they_are_nudged_hidden_and_scanned_again_each_card_counts_once(seed):
    rng, table, places = Random(seed), ScriptedCount(camera=True), []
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
            table.sees(*(lying(name, x=x, y=y)[0] for name, x, y in shown), times=rng.randint(1, 5))
        elif act == "more":
            table.tap("scan")
        table.sees(*(lying(name, x=x, y=y)[0] for name, x, y in places))
        assert (table.points or 0) == sum(int(name[-1]) for name, _, _ in places)
