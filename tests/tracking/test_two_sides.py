"""Flip from the camera, with no pixels. The draw pile lies to the west, and shows the side that is not in play."""

import pytest

from scorekeeper.game.parsing import parse_event
from support.scripted_camera import ScriptedCamera, card

DRAW_PILE = (-110, 0)


@pytest.fixture
def table():
    script = ScriptedCamera(card("pink-4", *DRAW_PILE), edition="flip")
    script.start("red-3")
    script.play("red-7", "red-flip")
    assert script.news() == ["start red-3", "play red-7", "play red-flip"]
    return script


def pick_up(table):
    table.reach(-0.8, several=1)
    table.pile = []
    table.wait(1.5)


def turn_over(table, comes_up):
    pick_up(table)
    table.play(card(comes_up), cards=0.8)


def test_the_card_that_comes_up_is_no_play_and_the_next_is_judged_against_it(table):
    turn_over(table, "teal-2")
    table.play("teal-9", "purple-5")
    assert table.news() == ["turn-up teal-2", "play teal-9", "play purple-5 illegal"]


def test_a_draw_pile_that_is_not_turned_yet_is_neither_the_pile_nor_a_leftover(table):
    pick_up(table)
    table.scan(card("orange-8", *DRAW_PILE), gone=table.loose)
    table.play(card("teal-2"), cards=0.8)
    table.scan(card("orange-6", -108, 3), gone=table.loose)
    table.play("purple-5")
    assert table.news() == ["turn-up teal-2", "play purple-5 illegal"]


def test_the_pile_may_be_put_down_somewhere_else(table):
    pick_up(table)
    table.scan(card("teal-2", 130, 40))
    assert table.said == ["turn-up teal-2"]


def test_cards_that_show_while_the_pile_is_gathered_up_are_no_plays(table):
    table.reach(-0.3)
    table.pile = [card("red-3", 20, 25, 70)]
    table.wait(3)
    turn_over(table, "teal-2")
    assert table.news() == ["turn-up teal-2"]


def test_a_flip_may_be_taken_back(table):
    table.take_back()
    table.play("red-1")
    assert table.news() == ["take-back red-flip", "play red-1"]


def test_a_family_that_never_turns_the_pile_is_not_accused(table):
    table.play("teal-9", "teal-1")
    assert table.news() == ["play teal-9 unchecked", "play teal-1"]


def test_a_card_that_was_tapped_in_first_does_not_come_up_twice(table):
    table.history.add(parse_event({"event": "turn-up", "card": "teal-2"}))
    turn_over(table, "teal-2")
    table.play("teal-9")
    assert table.news() == ["play teal-9"]


def test_the_other_side_in_a_row_is_no_leftover(table):
    turn_over(table, "teal-2")
    table.scan(card("red-1", 0, 200, neighbours=1), card("blue-2", 60, 200, neighbours=1))
    table.play("purple-5")
    assert table.news() == ["turn-up teal-2", "play purple-5 illegal"]


def test_a_round_that_ended_dark_is_followed_by_one_that_begins_light(table):
    turn_over(table, "teal-2")
    table.play("teal-9", "teal-1", "teal-4")
    table.sweep()
    table.news()
    table.scan(card("purple-7", 200, 100))
    table.start("blue-5", 30, 150)
    assert table.said == ["start blue-5"]


def test_a_missed_flip_does_not_end_the_round_or_accuse_anybody():
    table = ScriptedCamera(edition="flip")
    table.start("red-3")
    table.play("red-7")
    table.lay("red-flip")
    turn_over(table, "teal-2")
    table.play("teal-9", "teal-1")
    assert table.news()[2:] == ["play teal-2 unchecked", "play teal-9", "play teal-1"]


def test_a_game_with_no_single_pile_is_not_written_down():
    table = ScriptedCamera(edition="dos")
    table.start("red-3")
    table.play("blue-7")
    assert table.news() == []
