"""The pile is where reaches leave cards, turn after turn."""

from dataclasses import replace

import pytest

from support.scripted_camera import ScriptedCamera, card, in_play
from vision.tracking.decide.round_phase import NEXT_PHASE, Phase
from vision.tracking.observation import HandMotion

ROW = tuple(card(f"green-{number}", 230, 50 * number - 150, 90, neighbours=1) for number in range(1, 6))
LEFTOVERS = (card("yellow-4", -250, 150, neighbours=2), card("red-skip", -250, -150, neighbours=1))


def test_every_phase_can_be_reached_and_left():
    moves = {(old, new) for (old, _), new in NEXT_PHASE.items() if old is not new}
    assert {old for old, _ in moves} == set(Phase)
    assert {new for _, new in moves} == set(Phase) - {Phase.SEARCHING}


def test_a_game_joined_in_the_middle():
    heap = card("green-4", heaped=True, neighbours=3)
    table = ScriptedCamera(heap)
    table.pile = [card("red-4", angle=60), heap]
    table.play("red-9")
    assert table.news() == ["play green-4 unchecked", "play red-9 illegal"]


def test_a_fan_that_was_taken_for_the_pile_gives_way_to_the_first_card():
    table = ScriptedCamera(card("blue-1", 300, 180, heaped=True, neighbours=4))
    table.start("red-3")
    table.play("green-9")
    assert table.news()[1:] == ["start red-3", "play green-9 illegal"]


def test_a_card_that_nobody_brought_accuses_nobody_and_does_not_confirm_a_guessed_pile():
    table = ScriptedCamera(guess := card("blue-1", 300, 100, heaped=True, neighbours=4))
    table.pile = [guess, card("red-4", 280, 130, 20, neighbours=4)]
    table.wait(1)
    table.start("red-3")
    table.play("green-9")
    assert table.news()[1:] == ["play red-4 unchecked", "start red-3", "play green-9 illegal"]


def test_a_fan_at_the_edge_of_the_picture_is_not_taken_for_the_pile():
    assert ScriptedCamera(card("blue-1", 0, 280, heaped=True, neighbours=4)).said == []


def test_a_childs_open_cards_are_neither_the_pile_nor_leftovers():
    table = in_play("red-3", "red-7", there_at_first=ROW)
    table.scan(card("blue-2", 230, 160, 90, neighbours=1), card("blue-5", 300, 0), gone=ROW[:1])
    table.play("green-1")
    assert table.news() == ["play green-1 illegal"]


def test_a_card_laid_aside_and_another_on_it_do_not_become_the_pile():
    table = in_play("red-3", "red-7")
    table.scan(card("yellow-1", 250, 100))
    table.scan(card("blue-4", 255, 104, 30, neighbours=1, heaped=True))
    assert table.news() == []
    table.play("red-2", "green-9")
    assert table.news() == ["play red-2", "play green-9 illegal"]


def test_a_spot_where_cards_go_on_landing_becomes_the_pile():
    table = in_play("red-3", "red-7")
    for number in range(1, 5):
        table.scan(card(f"yellow-{number}", 250, 100, 25 * number, neighbours=number - 1))
    assert table.said == ["play yellow-4 unchecked"]


def test_a_pile_that_is_moved_is_followed():
    table = in_play("red-3", "red-7")
    table.pile = []
    table.wait(1)
    table.scan(card("red-7", 200, 50, neighbours=1))
    table.pile = [card("red-7", 200, 50)]
    table.play(card("green-9", 205, 55, 40))
    assert table.news() == ["play green-9 illegal"]


def test_a_pile_that_does_not_read_has_not_moved_to_an_open_card_that_was_hidden_for_a_while():
    table = in_play("green-7", "green-2", there_at_first=ROW)
    table.scan(gone=ROW[1:2])
    pile, table.pile = table.pile, []
    table.wait(1)
    table.scan(ROW[1])
    table.pile = pile
    table.wait(1)
    table.play("green-8")
    assert [said.split()[:2] for said in table.news()] == [["play", "green-8"]]


def test_the_mess_between_rounds_accuses_nobody():
    table = in_play("red-3", "red-7")
    table.scan(*LEFTOVERS)
    table.play("yellow-0")
    table.reach(1, several=1)
    table.pile += [table.landing("blue-6"), table.landing("green-1")]
    table.wait(1)
    table.play("blue-9")
    assert table.news() == ["play yellow-0 unchecked", "play green-1 unchecked", "play blue-9 unchecked"]
    table.sweep()
    table.start("yellow-4", 40, 20)
    table.play("red-2")
    assert table.news() == ["start yellow-4", "play red-2 illegal"]


def test_if_single_cards_go_on_landing_the_round_never_ended():
    table = in_play("red-3", "red-7")
    table.scan(*LEFTOVERS)
    table.play("red-1", "red-2", "red-4", "blue-8")
    assert table.news() == ["play red-1 unchecked", "play red-2 unchecked", "play red-4", "play blue-8 illegal"]


def test_a_round_may_begin_with_the_card_that_the_last_one_ended_on():
    table = in_play("red-3", "red-7", "red-1", "red-2", "red-4", "red-5")
    table.scan(*LEFTOVERS)
    table.sweep()
    table.wait(5)
    table.start("red-5")
    assert table.news() == ["start red-5"]


def test_two_leftovers_thrown_as_one_do_not_show_that_the_round_went_on():
    table = in_play("red-3", "red-7")
    table.scan(*LEFTOVERS)
    table.play("yellow-0")
    table.lay("blue-6")
    table.shows_in_passing(table.pile[-1], whole=False)
    table.pile.append(table.landing("green-1"))
    table.wait(1)
    table.play("blue-9")
    assert table.news()[-1] == "play blue-9 unchecked"


@pytest.mark.parametrize(("under_hand", "covered"), [(1, 0), (0, 1)])
def test_a_first_card_that_turns_out_to_be_in_a_hand_gives_way_to_the_real_one(under_hand, covered):
    table = ScriptedCamera()
    table.start("blue-1", 300, 180)
    table.pile = [card("blue-1", 301, 180, under_hand=under_hand)]
    table.wait(1, HandMotion(covered=covered))
    table.start("red-3")
    table.play("green-9")
    assert table.news() == ["start blue-1", "start red-3", "play green-9 illegal"]


def test_a_first_card_that_is_only_straightened_is_still_played_on():
    table = ScriptedCamera()
    table.start("red-3")
    table.wait(1, HandMotion(covered=1))
    table.play("green-9")
    assert table.news() == ["start red-3", "play green-9 illegal"]


def test_a_card_on_the_pile_that_only_a_scan_of_the_table_reads_is_a_play_and_no_leftover():
    table = in_play("red-3", "red-7")
    table.lay(None)
    table.wait(0.8)
    table.pile[-1] = replace(table.pile[-1], likeliest=("red-1",))
    table.scan(replace(table.pile[-1], neighbours=2))
    table.play("blue-8")
    assert table.news() == ["play red-1", "play blue-8 illegal"]


def test_a_child_who_lays_out_the_next_hand_does_not_begin_the_round():
    table = in_play("red-3", "red-7", there_at_first=ROW)
    table.scan(*LEFTOVERS)
    table.sweep()
    for laid, open_card in enumerate(ROW):
        table.scan(replace(open_card, likeliest=(f"blue-{laid}",), neighbours=min(laid, 1)))
    table.start("yellow-4")
    table.play("red-2")
    assert table.news() == ["start yellow-4", "play red-2 illegal"]


def test_the_first_of_a_childs_cards_that_was_taken_for_the_first_card_gives_way_to_the_real_one():
    table = ScriptedCamera()
    table.start("green-0", 230, -150)
    table.scan(*ROW[:2])
    table.scan(*ROW[2:])
    table.start("yellow-4")
    table.play("red-2")
    assert table.news()[1:] == ["start yellow-4", "play red-2 illegal"]


def test_a_fan_of_leftovers_does_not_take_the_place_of_a_pile_that_was_there_first():
    heap = card("green-4", heaped=True, neighbours=3)
    table = ScriptedCamera(heap)
    table.pile = [card("red-4", angle=60), heap]
    table.scan(card("blue-1", 200, 120, heaped=True, neighbours=2))
    assert (table.news(), table.state.pile.top.name) == (["play green-4 unchecked"], "green-4")
