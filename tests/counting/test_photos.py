"""A photo counts the leftovers in it, once, and nothing else that it shows."""

from support.scripted_count import ScriptedCount, card_row
from support.scripted_game import ScriptedGame

HAND = [("red-5", True), ("blue-7", True), ("wild", True)]


def on_pile(*names):
    return [(name, True, True) for name in names]


def held(*names):
    return [(name, True, False, True) for name in names]


def test_the_pile_is_left_out_and_the_cameras_count_stands():
    counting = ScriptedCount(ScriptedGame("red-1", "red-2", "red-skip"), camera=True)
    counting.sees(*card_row("red-5", "blue-7", "wild"))
    counting.photo([*HAND, *on_pile("red-1", "red-2", "red-skip")])
    assert (counting.points, counting.cards_asked_about, len(counting.shown["leftOut"])) == (62, [], 3)


def test_a_heap_that_nobody_saw_played_is_asked_about():
    counting = ScriptedCount()
    counting.photo([*HAND, *on_pile("red-1", "green-2")])
    assert (counting.points, counting.cards_asked_about) == (62, ["red-1", "green-2"])


def test_the_pile_of_a_round_that_was_joined_in_the_middle_is_not_asked_about():
    game = ScriptedGame()
    game.play("red-1")
    counting = ScriptedCount(game, camera=True)
    counting.sees(*card_row("red-1", "green-2", y=3, on_pile=True))
    counting.photo([*HAND, *on_pile("red-1", "green-2")])
    assert (counting.points, counting.cards_asked_about) == (62, [])


def test_cards_in_a_hand_are_left_out_unless_they_are_all_that_the_photo_shows():
    counting = ScriptedCount()
    counting.photo([*HAND, *held("red-1", "green-2")])
    assert counting.points == 62
    counting.photo(held("yellow-3", "yellow-4"))
    assert counting.points == 69


def test_a_photo_of_a_saved_rounds_cards_does_not_double_it():
    game = ScriptedGame()
    game.out("Ann", [name for name, _ in HAND])
    counting = ScriptedCount(game, round_=1)
    counting.photo(HAND)
    assert counting.points == 62


def test_a_photo_asks_about_points_that_were_saved_as_a_number():
    game = ScriptedGame()
    game.out("Ann", 62)
    counting = ScriptedCount(game, round_=1)
    counting.photo(HAND)
    assert counting.heap["question"] == "The saved 62 are counted too. Clear them if they were for these cards."


def test_one_card_and_then_three_that_include_it_count_as_three():
    counting = ScriptedCount()
    counting.photo([("red-skip", True)])
    counting.photo([("red-skip", True), ("blue-7", True), ("green-8", True)])
    assert (counting.points, [part["repeated"] for part in counting.heap["parts"]]) == (35, [True, False])


def test_a_card_that_was_removed_stays_removed_when_the_photo_is_taken_again():
    counting = ScriptedCount()
    counting.photo(HAND)
    counting.tap("remove", of=[counting.id_of("wild")])
    counting.photo(HAND)
    assert (counting.points, [card["card"] for card in counting.shown["leftOut"]]) == (12, ["wild"])
    counting.photo([("wild", True), ("green-1", True), ("green-2", True)])
    assert counting.points == 65
