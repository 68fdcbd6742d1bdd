"""Tests who played and who drew, from scripted bearings. Ann sits south, and the others clockwise from her."""

import cmath
import math
from random import Random

import pytest

from scorekeeper.turn_inference.arm_model import ArmBearing, angle_between
from scorekeeper.turn_inference.seats import Seats
from support.scripted_camera import NORTH, SOUTH, WEST, turned
from support.seated_players import SEATS, SeatedPlayers
from vision.tracking.observation import HandMotion


@pytest.fixture
def table():
    """Everyone has played once and drawn once, so the seats are known and so is the draw pile."""
    players = SeatedPlayers()
    players.take_turns("Ann red-1", "Ben red-2", "Cy red-4", "Di red-5", *(f"{name} draws" for name in SEATS))
    players.news()
    return players


def test_turns_and_hands_follow_with_no_taps():
    table = SeatedPlayers()
    table.take_turns("Ann red-skip", "Cy draws", "Cy red-reverse", "Ben red-draw2", "Ann draws", "Di draws", "Cy red-1")
    assert table.news() == [
        "Ann play red-skip", "Cy draw", "Cy play red-reverse", "Ben play red-draw2", "Ann draw", "Di draw",
        "Cy play red-1",
    ]  # fmt: skip
    assert table.hands == {"Ann": 8, "Ben": 6, "Cy": 6, "Di": 8}


@pytest.mark.parametrize("count", range(2, 11))
def test_two_to_ten_seats_are_learned_from_either_arm(count):
    rng = Random(count)
    seats = {f"P{place}": (200 - 360 * place / count + rng.gauss(0, 4)) % 360 for place in range(count)}
    table = SeatedPlayers(seats)
    for turn in range(3 * count):
        table.play(f"red-{turn % 2 + 4}", bearing=seats[f"P{turn % count}"] + rng.choice((-15, 15)))
    assert [said.split()[0] for said in table.news()] == list(seats) * 3
    assert all(abs(angle_between(seat["bearing"], seats[seat["player"]])) < 16 for seat in table.event_writer.seats())


def test_a_seat_that_was_never_seen_lies_evenly_between_its_neighbours():
    seats = Seats().with_arm(0, ArmBearing(10)).with_arm(3, ArmBearing(220))
    assert [round(seats.bearing_of(player, range(5))) for player in (1, 2, 4)] == [320, 270, 115]


def test_a_seat_that_was_never_seen_is_not_looked_for_beyond_its_neighbours():
    table = SeatedPlayers({"Ann": 146, "Ben": 33, "Cy": 270})
    table.take_turns("Ann red-1", "Ben red-2")
    table.play("red-4", bearing=128)
    assert [said.replace("?", "") for said in table.news()[-2:]] == ["Cy draw", "Ann play red-4"]


def test_a_skipped_seat_has_drawn_though_the_draw_pile_is_out_of_view():
    table = SeatedPlayers()
    table.take_turns("Ann red-1", "Ben red-2", "Cy red-4", "Di red-5", "Ben red-6")
    assert table.news()[-2:] == ["Ann draw", "Ben play red-6"]


def test_a_draw_that_should_have_been_seen_and_was_not_is_a_doubt_and_no_alarm(table):
    table.take_turns("Ben red-6")
    assert table.news() == ["Ann draw", "Ben play red-6"]
    assert table.hands == {"Ann": None, "Ben": 6, "Cy": 7, "Di": 7}


def test_a_faint_draw_is_counted_once_the_next_card_passes_that_player_over(table):
    table.reach_for_draw_pile("Ann", chance=0.3)
    table.take_turns("Ben red-6")
    assert table.hands == {"Ann": 8, "Ben": 6, "Cy": 7, "Di": 7}


def test_a_faint_draw_before_ones_own_card_puts_that_hand_in_doubt(table):
    table.reach_for_draw_pile("Ann", chance=0.45)
    table.take_turns("Ann red-6")
    assert table.hands == {"Ann": None, "Ben": 7, "Cy": 7, "Di": 7}


def test_someone_who_was_skipped_is_told_and_lifting_the_card_puts_all_right(table):
    table.take_turns("Ann red-skip", "Ben red-6")
    assert table.history.entries[-1].ruling.to_json()["sentence"] == "Ben was skipped. It's Cy's turn."
    table.take_back(bearing=WEST)
    table.take_turns("Cy red-7")
    assert table.news()[1:] == ["Ben play red-6 illegal", "take-back red-6", "Cy play red-7"]
    assert table.hands == {"Ann": 6, "Ben": 7, "Cy": 6, "Di": 7}


def test_a_card_that_is_taken_back_does_not_prove_a_draw_before_it(table):
    table.take_turns("Ben red-6")
    table.take_back(bearing=WEST)
    table.take_turns("Ann red-7")
    assert table.news()[-1] == "Ann play red-7"
    assert table.hands["Ann"] in (6, None)


def test_an_arm_from_between_two_seats_names_nobody_and_accuses_nobody(table):
    table.take_turns("Ann red-skip")
    table.play("red-6", bearing=(SOUTH + WEST) / 2)
    assert "?" in (said := table.news()[-1]) and "illegal" not in said


def test_the_next_card_settles_whose_a_doubtful_one_was(table):
    table.reach_for_draw_pile("Ann")
    table.wait(1)
    table.play("red-6", bearing=(SOUTH + WEST) / 2)
    assert "?" in table.news()[-1]
    assert table.hands == {"Ann": None, "Ben": None, "Cy": 7, "Di": 7}
    doubtful = table.history.game.round.last_play.event_number
    table.take_turns("Cy red-7")
    assert (table.history[doubtful].event.player, table.history[doubtful].event.is_a_guess) == ("Ben", False)
    assert table.hands == {"Ann": 8, "Ben": 6, "Cy": 6, "Di": 7}


def test_naming_a_wilds_color_leaves_the_next_card_to_settle_whose_it_was(table):
    table.reach_for_draw_pile("Ann")
    table.wait(1)
    table.play("wild", bearing=(SOUTH + WEST) / 2)
    table.tap(event="color", color="blue")
    table.take_turns("Cy blue-7")
    assert table.hands == {"Ann": 8, "Ben": 6, "Cy": 6, "Di": 7}


def test_a_draw_that_was_never_seen_is_put_in_where_a_later_card_shows_that_it_was(table):
    table.reach_for_draw_pile("Ann", chance=0.15)
    table.play("red-6", bearing=SOUTH - 35)
    doubtful = table.history.game.round.last_play.event_number
    assert table.history[doubtful].event.player == "Ann"
    table.take_turns("Cy red-7")
    assert [table.history[number].event.player for number in (*table.history[doubtful].missed_beneath, doubtful)] == [
        "Ann",
        "Ben",
    ]


def test_what_the_family_has_said_is_never_corrected_by_the_camera(table):
    table.reach_for_draw_pile("Ann")
    table.wait(1)
    table.play("red-6", bearing=(SOUTH + WEST) / 2)
    told = table.history.game.round.last_play.event_number
    table.correct_last_player_to("Ann")
    table.take_turns("Cy red-7", "Di red-8")
    assert table.history[told].event.player == "Ann"


def test_a_hand_of_cards_that_rests_beside_the_draw_pile_draws_nothing(table):
    resting = HandMotion(drawing=0.8, draw_bearing=-1j)
    table.frame(resting)
    table.wait(1.5, resting.stopped)
    table.wait(1)
    table.take_turns("Ann red-6")
    assert table.hands == {"Ann": 6, "Ben": 7, "Cy": 7, "Di": 7}


def test_an_arm_that_passes_over_the_draw_pile_on_its_way_to_play_draws_nothing(table):
    for _ in range(3):
        table.frame(HandMotion(drawing=0.98, draw_bearing=-1j))
    table.take_turns("Ann red-6")
    assert table.hands == {"Ann": 6, "Ben": 7, "Cy": 7, "Di": 7}


def test_an_arm_that_passes_over_the_draw_pile_on_its_way_back_from_the_pile_draws_nothing(table):
    table.frame(HandMotion(brought=0.6, covered=1, bearing=-1j))
    for chance in (0.9, 0.9, 0.9, 0.9, 0.9, 0.9, 0.93):  # the likeliest frame comes long after the card
        table.frame(HandMotion(drawing=chance, draw_bearing=-1j), read=table.state.activity.cards_gained > 0)
    table.wait(1)
    assert table.hands == {"Ann": 7, "Ben": 7, "Cy": 7, "Di": 7}


def test_two_neighbours_who_draw_at_once_have_both_drawn(table):
    from_ann, from_near_ben = -1j, cmath.rect(1, math.radians(220))
    for frames, bearing, chance in ((3, from_ann, 0.95), (9, from_ann, 0.2), (3, from_near_ben, 0.95)):
        for _ in range(frames):
            table.frame(HandMotion(drawing=chance, draw_bearing=bearing))
    table.wait(1)
    table.take_turns("Cy red-6")
    assert table.hands == {"Ann": 8, "Ben": 8, "Cy": 6, "Di": 7}


def test_a_hand_that_goes_back_to_the_draw_pile_is_not_the_next_players(table):
    table.reach_for_draw_pile("Ann", chance=0.99)
    table.wait(1)
    table.reach_for_draw_pile("Ann", chance=0.99)
    table.wait(1)
    table.take_turns("Ben red-6")
    assert table.hands == {"Ann": 8, "Ben": 6, "Cy": 7, "Di": 7}


def test_a_leftover_thrown_on_a_last_skip_is_not_called_out_of_turn(table):
    table.tap(event="holds", player="Ann", count=2)
    table.tap(event="holds", player="Ann")
    table.take_turns("Ann red-skip", "Ben red-6")
    assert "illegal" not in table.news()[-1]


def test_a_card_that_may_have_been_missed_is_not_taken_for_a_draw(table):
    table.lay("red-9", SOUTH)
    table.take_turns("Ben red-6")
    assert table.news() == ["Ben play red-6 unchecked"]
    assert table.hands["Ann"] is None


def test_only_a_camera_that_has_been_seeing_the_draws_reminds_a_player_of_a_penalty(table):
    table.take_turns("Ann red-draw2", "Cy red-6")
    assert list(table.history.game.reminders()) == []
    table.take_turns(*(f"{name} draws" for name in ("Di", "Ann", "Ben", "Cy", "Di")), "Ann red-draw2")
    table.frame(HandMotion(drawing=0.2, draw_bearing=1j))  # the next arm, on its way
    table.take_turns("Cy red-7")
    assert ["Ben" in said for _, said in table.history.game.reminders()] == [True]


def test_whoever_leads_a_later_round_is_in_turn(table):
    table.tap(event="end")
    table.sweep()
    table.start("blue-3")
    table.take_turns("Di blue-1", "Ann blue-2")
    assert table.news() == ["start blue-3", "Di play blue-1", "Ann play blue-2"]


def test_names_are_guesses_until_one_tap_which_puts_the_whole_round_right():
    table = SeatedPlayers(names_known=False)
    table.take_turns("Cy red-1", "Di draws", "Ann red-2", "Ben red-4")
    assert table.news() == ["Ann? play red-1", "Ben? draw", "Cy? play red-2", "Di? play red-4"]
    assert set(table.hands.values()) == {None}
    table.correct_last_player_to("Ben")
    table.take_turns("Cy red-5")
    assert table.news() == ["Cy play red-5"]
    assert table.hands == {"Ann": 6, "Ben": 6, "Cy": 5, "Di": 8}


@pytest.mark.parametrize(("replaces", "fourth"), [(None, "Ann"), ("Ann", None)])
def test_the_first_name_is_taken_although_someone_has_joined_since_the_round_began(replaces, fourth):
    table = SeatedPlayers(names_known=False)
    table.take_turns("Ben red-1", "Cy red-2", "Di red-4", "Ann red-5")
    table.tap(event="join", player="Ed", replaces=replaces)
    table.tap(event="correct", of=3, set={"player": "Ben"})
    plays = [entry.event for entry in table.history.entries[2:6]]
    assert [None if play.is_a_guess else play.player for play in plays] == ["Ben", "Cy", "Di", fourth]


def test_a_first_card_that_was_missed_does_not_put_everyone_a_seat_off():
    table = SeatedPlayers()
    table.lay("red-5", SOUTH)
    table.take_turns("Ben blue-5", "Cy blue-1", "Di blue-2", "Ann blue-4", "Ben blue-6", "Cy blue-7")
    assert [said.split()[0] for said in table.news()[-2:]] in (["Ben", "Cy"], ["Ben?", "Cy?"])


def test_names_stay_guesses_if_it_is_never_clear_who_led():
    table = SeatedPlayers()
    table.wait(1)
    table.reach_for_draw_pile("Di", chance=0.3)
    table.take_turns("Ann red-1", "Ben red-2", "Cy red-4", "Di red-5", "Ann red-6", "Ben red-7")
    assert all("?" in said for said in table.news() if "play" in said)


def test_saying_who_went_out_names_the_seats_too():
    table = SeatedPlayers(names_known=False)
    table.take_turns("Cy red-1", "Di red-2", "Ann red-4")
    table.tap(event="out", player="Ann", left=10)
    assert {seat["player"]: seat["bearing"] for seat in table.event_writer.seats()} == SEATS


def test_two_who_change_places_are_put_right_with_one_tap(table):
    table.seats |= {"Ann": NORTH, "Cy": SOUTH}
    table.take_turns("Cy red-6")
    table.correct_last_player_to("Cy")
    table.news()
    table.take_turns("Ben red-7", "Ann red-8", "Di red-9", "Cy red-1")
    assert table.news() == ["Ben? play red-7 unchecked", "Ann play red-8", "Di play red-9", "Cy play red-1"]


@pytest.mark.parametrize("degrees", [45, 70, 135, 180])
def test_the_seats_turn_with_the_camera(table, degrees):
    table.seats = {name: bearing + degrees for name, bearing in SEATS.items()}
    table.pile = [turned(one, degrees) for one in table.pile]
    table.wait(1)
    table.take_turns(
        *(f"{name} red-{number}" for name, number in zip([*SEATS] * 2, (6, 7, 8, 9, 1, 2, 4, 5), strict=True))
    )
    said = table.news()
    assert [one for one in said if "illegal" in one] == []
    assert said[0].startswith("Ann") or "?" in said[0]
    assert [one.split()[0] for one in said[-6:]] == ["Cy", "Di", *SEATS], said
