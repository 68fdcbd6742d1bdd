"""One reach brings one card."""

from dataclasses import replace

import pytest

from support.scripted_camera import EAST, NORTH, SOUTH, WEST, card, in_play, moved, unsure
from vision.tracking.observation import HandMotion


@pytest.fixture
def table():
    return in_play("red-3", "red-7", "blue-7")


def test_each_card_has_the_bearing_of_the_reach_that_brought_or_took_it(table):
    table.play("blue-1", bearing=WEST)
    table.play("red-9", bearing=SOUTH)
    table.take_back(bearing=EAST)
    assert table.news() == ["play blue-1", "play red-9 illegal", "take-back red-9"]
    assert [sighting.bearing for sighting in table.sightings[-3:]] == [WEST, SOUTH, EAST]


def test_a_card_that_is_let_go_counts_in_that_very_frame(table):
    table.lay("blue-1")
    table.frame(read=True)
    assert table.said == ["play blue-1"]


def test_only_an_alarm_or_a_doubt_costs_a_second_look(table):
    table.play("blue-1", "blue-2")
    assert table.second_looks == 0
    table.play("red-9")
    assert table.second_looks == 1


def test_two_reaches_and_one_new_card_is_a_gap(table):
    table.lay("green-7", WEST)
    table.play("green-2", bearing=NORTH)
    assert table.news() == ["play green-2 unchecked"]


@pytest.mark.parametrize("whole", [True, False], ids=["whole", "by a corner"])
def test_a_second_look_finds_the_hidden_card_and_who_brought_it(table, whole):
    table.lay("green-7", WEST)
    table.shows_in_passing(table.pile[-1], whole=whole)
    table.play("green-2", bearing=SOUTH)
    assert table.news() == ["play green-7", "play green-2"]
    assert [sighting.bearing for sighting in table.sightings[-2:]] == [WEST, SOUTH]


def test_a_card_whose_arm_was_not_seen_is_not_given_the_bearing_of_the_one_before(table):
    table.lay("green-7", WEST)
    table.shows_in_passing(table.pile[-1])
    table.pile.append(table.landing("green-2"))
    table.news()
    assert [(one.card.name, one.bearing) for one in table.sightings[-2:]] == [("green-7", WEST), ("green-2", None)]


def test_a_wrong_card_on_one_that_was_found_again_is_caught(table):
    table.lay("green-7")
    table.shows_in_passing(table.pile[-1])
    table.play("blue-2")
    assert table.news() == ["play green-7", "play blue-2 illegal"]


def test_a_misreading_of_the_new_top_card_is_no_hidden_card(table):
    table.reach(bearing=WEST)
    table.lay("green-7", SOUTH)
    table.shows_in_passing(replace(table.pile[-1], likeliest=("red-5",)))
    table.wait(0.4)
    assert [said.split()[:2] for said in table.news()] == [["play", "green-7"]]


def test_a_corner_seen_once_is_no_ground_for_an_alarm(table):
    table.lay("red-1")
    table.shows_in_passing(table.pile[-1], frames=1, whole=False)
    table.play("green-2")
    assert table.news() == ["play red-1 unchecked", "play green-2 unchecked"]


def test_a_card_that_shows_beneath_though_no_reach_brought_it_is_a_doubt(table):
    table.pile.append(table.landing("green-7"))
    table.lay("green-2")
    table.shows_in_passing(table.pile[-2], whole=False)
    assert table.news() == ["play green-2 unchecked"]


def test_the_corners_of_older_cards_excuse_nobody_though_they_slide(table):
    table.lay("green-2")
    for older in table.pile[:-1]:
        table.shows_in_passing(moved(older, 14, -9), whole=False)
    assert table.news() == ["play green-2 illegal"]


def test_a_misread_card_is_no_ground_to_accuse_the_next(table):
    table.play(misread := table.landing("blue-9"))
    table.shows_in_passing(replace(misread, likeliest=("blue-6",)))
    table.play("red-6")
    assert table.news() == ["play blue-9", "play red-6 unchecked"]


def test_an_unsure_card_is_read_again_before_it_is_believed(table):
    true = table.landing("blue-6")
    table.play(unsure(true, "red-9"))
    table.pile[-1] = true
    assert table.news() == ["play blue-6"]


def test_a_card_that_stays_unsure_accuses_nobody(table):
    table.play(unsure(table.landing("red-9")))
    assert table.news() == ["play red-9 unchecked"]


def test_a_card_that_never_reads_makes_the_next_unchecked(table):
    table.pile.append(table.landing(None))
    table.wait(1.5)
    table.play("green-2")
    assert table.news() == ["play green-2 unchecked"]


def test_a_picture_that_jumps_is_a_gap_only_if_the_pile_changed(table):
    table.frame(read=True, after_gap=True)
    table.play("red-9")
    table.pile += [table.landing("green-9"), table.landing("green-2")]
    table.frame(read=True, after_gap=True)
    assert table.news() == ["play red-9 illegal", "play green-2 unchecked"]


@pytest.mark.parametrize("off_mm", [2, 25])
def test_the_same_face_is_a_twin_if_a_card_came_and_a_nudge_if_none_did(table, off_mm):
    table.reach(0)
    table.pile[-1] = moved(table.pile[-1], off_mm, 0)
    assert table.news() == []
    table.play(moved(table.pile[-1], 0, off_mm))
    assert table.news() == ["play blue-7"]


def test_a_twin_that_lies_exactly_on_its_twin_counts_only_if_a_whole_card_came(table):
    table.reach(0.6)
    assert table.news() == []
    table.play(table.pile[-1])
    assert table.news() == ["play blue-7"]


def test_a_quick_hand_that_leaves_the_top_card_a_little_off_has_laid_a_twin_though_it_hardly_showed(table):
    table.frame(HandMotion(brought=0.3, covered=1, bearing=1))
    table.wait(0.2, HandMotion(covered=1, bearing=1))
    table.pile.append(moved(table.pile[-1], 3, 0))
    assert table.news() == ["play blue-7"]


def test_a_card_like_the_one_two_below_that_lands_where_that_lay_is_a_play(table):
    table.play(table.pile[-2])
    assert table.news() == ["play red-7"]


def test_a_take_back_that_drags_the_card_beneath(table):
    table.pile[-2] = moved(table.pile[-2], 30, 12)
    table.take_back()
    assert table.news() == ["take-back blue-7"]


def test_two_cards_that_one_reach_lifts_are_both_taken_back(table):
    table.play("blue-1")
    table.news()
    table.pile.pop()
    table.take_back()
    assert table.news() == ["take-back blue-1", "take-back blue-7"]


def test_a_take_back_that_no_hand_was_seen_to_make(table):
    table.take_back(cards=0)
    assert table.news() == ["take-back blue-7"]


def test_a_card_that_was_only_seen_under_a_hand_is_found_by_the_corner_that_stays(table):
    table.lay("blue-1", bearing=WEST)
    table.shows_in_passing(replace(table.pile[-1], under_hand=1))
    table.reach(-0.4, bearing=WEST)
    table.lay("red-1", bearing=EAST)
    table.shows_in_passing(table.pile[-1], frames=3)
    table.shows_in_passing(table.pile[-2], whole=False)
    assert table.news() == ["play blue-1", "play red-1"]


def test_a_second_look_does_not_find_the_card_that_was_just_lifted(table):
    table.reach(0)
    table.shows_in_passing(table.pile[-1], frames=3)
    table.beside = [card("blue-7", 90, 20, under_hand=1)]
    table.take_back(cards=0.5)
    table.frame(HandMotion(covered=1), after_gap=True)
    table.lay("red-9")
    table.beside = []
    assert table.news() == ["take-back blue-7", "play red-9 unchecked"]


def test_a_peek_under_the_top_card_is_nothing(table):
    table.beside = [card("blue-7", 90, 20, under_hand=1)]
    lifted = table.take_back(cards=0.5)
    table.wait(1.5)
    table.beside = []
    table.play(moved(lifted, 5, 3), cards=0.5)
    table.play("red-9")
    assert table.news() == ["play red-9 illegal"]


def test_a_wrong_card_that_is_held_aside_while_the_right_one_is_laid(table):
    table.play("red-9")
    table.beside = [card("red-9", 120, 20, under_hand=1)]
    table.take_back()
    table.play("blue-2")
    assert table.news() == ["play red-9 illegal", "take-back red-9", "play blue-2"]


def test_a_wrong_card_that_is_swapped_under_one_hand_accuses_nobody_again(table):
    table.play("red-9")
    table.reach(-1)
    table.pile.pop()
    table.play("blue-2")
    assert [said for said in table.news() if "illegal" in said] == ["play red-9 illegal"]


def test_a_card_that_hovers_and_is_withdrawn_is_nothing(table):
    table.lay(replace(table.landing("green-1"), under_hand=1))
    table.wait(2.5, HandMotion(covered=1, held=1))
    table.take_back()
    table.play("red-9")
    assert table.news() == ["play red-9 illegal"]


def test_a_pile_that_did_not_read_for_a_moment_has_not_gone_while_its_next_card_is_awaited(table):
    table.lay(None)
    table.frame(read=True)
    table.lay(replace(table.landing("blue-1"), under_hand=1))
    table.wait(1.2, HandMotion(covered=1))
    assert (table.said, table.state.missing_s) == ([], 0)


def test_a_card_that_a_hand_never_leaves_counts_in_the_end(table):
    table.lay(replace(table.landing("blue-1"), under_hand=1))
    table.wait(4, HandMotion(covered=1))
    assert table.said == ["play blue-1"]


def test_a_fumbled_card_counts_once_when_it_is_pushed_on(table):
    table.reach(0.6)
    table.beside = [card("red-9", 100, 0)]
    assert table.news() == []
    table.beside = []
    table.play("red-9", cards=0.4)
    assert table.news() == ["play red-9 illegal"]


def test_a_card_that_is_left_beside_the_pile_may_be_what_the_next_matches(table):
    table.reach(0.6)
    table.beside = [card("green-7", 100, 0)]
    table.wait(1)
    table.play("green-2")
    assert table.news() == ["play green-2 unchecked"]


def test_a_card_at_the_edge_that_leaves_the_last_one_free_is_the_top(table):
    table.play(card("blue-1", 62, 0, 50 * 2), card("red-1", -20, 0))
    assert table.news() == ["play blue-1", "play red-1"]


def test_a_reshuffle_keeps_the_top_card(table):
    table.sweep()
    table.play(card("blue-7", 10, 10, 30))
    table.play("red-9")
    assert table.news() == ["play red-9 illegal"]


def test_a_wrong_card_that_hovers_by_its_very_edge_raises_no_alarm(table):
    table.lay("red-9")
    table.wait(1.5, HandMotion(covered=0.4, bearing=1j))
    table.take_back()
    assert table.news() == []


def test_an_old_card_that_is_dragged_free_at_the_edge_is_no_play():
    table = in_play("red-3", "red-7", "blue-7")
    table.pile[0] = card("red-3", 58, 0, 0)
    table.pile[1:] = [card("red-7", -10, 0), card("blue-7", -10, 2)]
    table.wait(1)
    table.pile[0] = card("red-3", 56, 30, 10)
    assert table.news() == []


def test_a_pause_before_a_throw_is_no_twin_though_the_camera_shakes(table):
    for _ in range(3):
        table.frame(HandMotion(brought=0.2, bearing=1))
    table.pile[-1] = moved(table.pile[-1], 3, 0)
    assert table.news() == []


def test_cards_that_come_in_one_movement_may_hide_a_third(table):
    table.lay("green-7")
    table.shows_in_passing(table.pile[-1])
    table.pile += [table.landing("yellow-7"), table.landing("yellow-2")]
    assert table.news() == ["play green-7", "play yellow-2 unchecked"]


@pytest.mark.parametrize(("frames_before", "verdict"), [(4, "unchecked"), (0, "illegal")])
def test_a_half_read_face_is_a_doubt_unless_it_is_the_top_card_in_flight(table, frames_before, verdict):
    table.lay("green-7")
    table.shows_in_passing(replace(table.pile[-1], confidence=0.9, sure=False), frames=1)
    for _ in range(frames_before):
        table.frame(HandMotion(covered=1, bearing=1j))
    table.pile.append(table.landing("green-2"))
    assert table.news() == [f"play green-2 {verdict}"]


@pytest.fixture
def squared_up(table):
    """The pile's top two cards lie upright, a little to the left, so that a card on their right lies free."""
    table.pile[1:] = [card("red-7", -10, 0), card("blue-7", -10, 2)]
    table.wait(1)
    return table


def test_an_old_card_that_was_dragged_to_the_edge_is_not_found_beneath_the_next(squared_up):
    table = squared_up
    table.pile[0] = card("red-3", 48, 30)
    table.wait(1)
    table.lay(card("green-2", -12, 0, 5))
    table.shows_in_passing(table.pile[0], frames=3)
    assert table.news() == ["play green-2 illegal"]


def test_a_card_that_falls_short_does_not_make_an_old_one_at_the_edge_a_play(squared_up):
    table = squared_up
    table.reach(0.6)
    table.pile[0] = card("red-3", 48, 30)
    table.pile.insert(0, card("blue-1", -110, 0))
    assert table.news() == []
