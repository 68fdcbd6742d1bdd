import json

import pytest

from scorekeeper.counting.count import Count
from scorekeeper.errors import Stale
from support.scripted_count import ScriptedCount, lying
from support.scripted_game import ScriptedGame

HAND = [("red-5", True), ("blue-7", True), ("wild", True), ("green-1", False)]


def test_parts_add_up_and_each_can_be_cleared():
    table = ScriptedCount()
    table.type("120")
    table.tap("cards", cards=["red 7"])
    table.photo([("wild", True), (None, False)])
    assert (table.parts, table.points) == ({"Typed": 120, "Tapped": 7, "Photo": 50}, 177)
    table.tap("clear", part=table.heap["parts"][0]["id"])
    assert table.confirm() == [57, 0, 0]


@pytest.mark.parametrize(("keys", "points"), [("12+30", 42), ("+5++", 5), ("123456", 1234), ("7x٣", 7), ("0", 0)])
def test_typing(keys, points):
    table = ScriptedCount()
    table.type(keys)
    assert table.confirm()[0] == points


@pytest.mark.parametrize(("second", "points"), [
    (HAND, 63), ([*HAND[:3], ("green-7", True)], 69), ([*HAND, ("red-9", True)], 72), (HAND[:2], 63),
    ([("red-5", True), ("red-1", True), ("red-2", True)], 71),
])  # fmt: skip
def test_a_photo_of_the_same_cards_counts_once_and_one_of_others_adds(second, points):
    table = ScriptedCount()
    table.photo(HAND)
    table.photo(second)
    assert table.points == points


def test_a_photo_that_only_looks_the_same_can_be_counted_too():
    table = ScriptedCount()
    table.photo(HAND)
    table.photo(HAND)
    table.tap("besides", part=next(part["id"] for part in table.heap["parts"] if part["repeated"]))
    assert table.points == 126


def test_a_photo_does_not_undo_a_correction_to_the_same_cards():
    table = ScriptedCount(camera=True)
    table.sees(*lying("red-5", "blue-7", "wild", "green-1"))
    table.tap("rename", of=table.id_of("green-1"), card="green-7")
    table.photo(HAND)
    assert table.points == 69


def test_the_former_winners_cards_are_asked_for():
    game = ScriptedGame(scoring="lowest")
    game.out("Ann", {"Ben": 10, "Cy": 20})
    table = ScriptedCount(game, round_=1)
    assert not table.shown["unsaved"]
    table.tap("winner", winner=1)
    assert ([heap["wanted"] for heap in table.shown["heaps"]], table.shown["outcome"]) == ([True, False], None)
    table.type("4")
    assert table.confirm() == [4, 0, 20]


def test_a_digit_replaces_a_number_that_this_screen_did_not_type():
    game = ScriptedGame()
    game.out("Ann", 60)
    table = ScriptedCount(game, round_=1)
    table.type("45")
    assert table.points == 45
    for key in "25":
        table.tap("key", key=key, screen="another")
    table.type("+3")
    assert table.points == 28


def test_a_count_outlives_everyone_else_leaving():
    table = ScriptedCount(ScriptedGame(players=2, scoring="lowest"))
    table.game.say("leave", player="Ben")
    assert table.shown["outcome"] == "Ann +0"


def test_whoever_sat_out_need_not_be_counted():
    game = ScriptedGame(scoring="lowest")
    game.say("sit-out", player="Cy")
    table = ScriptedCount(game)
    table.type("9")
    assert table.shown["reminders"] == ["Cy was not dealt in, and takes the round's highest score."]
    assert table.confirm() == [0, 9, 9]


def test_the_seal_changes_with_whatever_would_be_saved():
    table = ScriptedCount()
    seals = [table.shown["seal"]]
    for change in (
        lambda: table.tap("cards", cards=["wild"]),
        lambda: table.tap("winner", winner=1),
        lambda: table.game.say("change", points={"wild": 1}),
    ):
        change()
        seals.append(table.shown["seal"])
    table.game.say("rename", player="Ben", name="Benny")
    assert (len(set(seals)), table.shown["seal"]) == (4, seals[-1])


def test_a_tap_on_what_has_gone_is_refused():
    table = ScriptedCount()
    table.tap("cards", cards=["wild"])
    table.tap("remove", of=[wild := table.id_of("wild")])
    with pytest.raises(Stale, match="not in the count any more"):
        table.tap("rename", of=wild, card="red-1")


def test_the_last_card_stays_the_last():
    table = ScriptedCount(ScriptedGame("red-5", "red-draw2"))
    table.game.play("wild-draw4")
    assert table.shown["reminders"][0].startswith("The last card was a red Draw Two. The next player takes 2")


def test_a_card_that_landed_in_a_jumble_is_not_taken_for_the_last():
    game = ScriptedGame("red-5", "red-6")
    game.play("yellow-draw2", gap=True)
    assert ScriptedCount(game).shown["reminders"] == []


def test_a_count_is_the_same_after_being_stored():
    table = ScriptedCount(camera=True)
    table.sees(*lying("red-5", "wild"), *lying("blue-1", y=3, on_pile=True))
    table.type("12")
    assert Count.from_json(json.loads(json.dumps(table.count.to_json()))) == table.count
