"""Tests who played and who drew when arms have colours, the draw pile has been found, and players help each other."""

import cmath
import json
import math
from dataclasses import replace

import pytest

from scorekeeper.game.parsing import parse_event
from scorekeeper.turn_inference.arm_model import ArmBearing
from scorekeeper.turn_inference.draw_detection import DrawDetectionStats
from scorekeeper.turn_inference.helping import Helping
from scorekeeper.turn_inference.seats import Seats
from scorekeeper.turn_inference.stored_seats import CardPlace, StoredSeats
from support.scripted_camera import EAST, NORTH, SOUTH, WEST, ScriptedCamera
from vision.tracking.observation import ArmColours, ArmOutline, DrawPileView, HandMotion
from vision.tracking.sighting import DrawSighting

ROUND_TABLE = {"Ann": SOUTH, "Ben": WEST, "Cy": NORTH, "Di": EAST}
SOFA = {"Ann": 130, "Ben": 90, "Cy": 50}
LOOKS = {
    "Ann": ArmColours((40, -8, -20), (-20, 70, 5)),
    "Ben": ArmColours((-35, 3, -12), (-30, -30, -65)),
    "Cy": ArmColours((5, 14, 14), (30, 0, 70)),
    "Di": ArmColours((70, -20, -40), (-80, 0, 0)),
}
BESIDE_THE_PILE, FAR_OFF = 1.4, -3


class DressedPlayers(ScriptedCamera):
    """A game that follows turns, and starts on a red 3. Every card is a red number, and no two in a row are alike."""

    def __init__(self, seats=ROUND_TABLE, looks=LOOKS, draw_pile=BESIDE_THE_PILE):
        super().__init__(players=seats, turns=True)
        self.seats, self.looks, self.cards = dict(seats), dict(looks), 0
        self.draw_pile = DrawPileView(draw_pile)
        self.start("red-3")
        self.said = []

    def plays(self, *players, card=None, bearing=None):
        for player in players:
            self.cards += 1
            self.colours = self.looks[player]
            self.play(card or f"red-{4 + self.cards % 6}", bearing=self.seats[player] if bearing is None else bearing)

    def draws(self, *players, overshoot=0.4, network=0.95):
        """Each reaches to the draw pile, or so far past it. `network` is what the hands network makes of that."""
        idle = self.draw_pile
        for player in players:
            shoulder = cmath.rect(8, math.radians(self.seats[player])) - idle.place
            arm = ArmOutline(shoulder / abs(shoulder), 0.8, overshoot, self.looks[player])
            self.draw_pile = replace(idle, arm=arm, still=False)
            self.wait(0.45, HandMotion(drawing=network, draw_bearing=arm.bearing))
            self.draw_pile = idle
            self.wait(1.6)

    def next_round(self):
        self.history.add(parse_event({"event": "end"}))
        self.sweep()
        self.start("red-2")
        self.news()

    def players(self):
        return [said.split()[0] for said in self.news() if " play " in said]

    @property
    def hands(self):
        game = self.history.game
        return {name: game.round.known_count(game.seating.find(name)) for name in self.seats}

    @property
    def order(self):
        seating = self.history.game.seating
        return [seating.name(player) for player in seating.playing]


def with_known_seats(*args, **more):
    family = DressedPlayers(*args, **more)
    family.plays(*[*family.seats] * 2)
    family.draws(*family.seats)
    assert family.players() == [*family.seats] * 2
    return family


# --- Colours ---


def test_three_on_a_sofa_are_told_apart_from_their_first_cards():
    family = DressedPlayers(SOFA)
    for player, bearing in (("Ann", 140), ("Ben", 110), ("Cy", 82), ("Ann", 112), ("Ben", 70), ("Cy", 62)):
        family.plays(player, bearing=bearing)
    assert family.players() == [*SOFA] * 2


def test_three_on_a_sofa_who_look_alike_are_seated_by_their_bearings_alone():
    family = DressedPlayers(SOFA, looks=dict.fromkeys(SOFA))
    family.plays(*[*SOFA] * 3)
    assert family.players() == [*SOFA] * 3
    assert family.hands == dict.fromkeys(SOFA, 4)


@pytest.mark.parametrize(("player", "hands"), [("Ann", (5, 6, 6)), ("Ben", (6, 5, 6))])
def test_colours_say_whose_card_follows_a_draw_when_the_arm_comes_from_between_two_seats(player, hands):
    family = DressedPlayers(SOFA)
    family.plays(*[*SOFA] * 2)
    family.draws("Ann", "Ben", "Cy")
    family.plays(*SOFA)
    family.draws("Ann", "Ben", "Cy", "Ann")
    family.plays(player, bearing=110)
    assert family.players()[-1] == player
    assert tuple(family.hands.values()) == tuple(
        count + (name == "Ann") for name, count in zip(SOFA, hands, strict=True)
    )


def test_players_who_look_alike_are_still_told_apart_by_their_seats():
    family = with_known_seats(looks=dict.fromkeys(LOOKS, LOOKS["Ann"]))
    family.draws("Ann")
    family.plays("Ben", "Cy")
    assert family.players() == ["Ben", "Cy"]
    assert family.hands == {"Ann": 7, "Ben": 5, "Cy": 5, "Di": 6}


@pytest.mark.parametrize("change", ["a jumper like a neighbour's", "another light"])
def test_new_colours_move_no_seat_and_no_card(change):
    family = with_known_seats()
    if change == "another light":
        family.looks = {name: ArmColours(*((a + 35, b, c - 25) for a, b, c in look)) for name, look in LOOKS.items()}
    else:
        family.looks["Ben"] = LOOKS["Ben"]._replace(sleeve=LOOKS["Cy"].sleeve)
    family.plays(*[*ROUND_TABLE] * 3)
    assert family.players() == [*ROUND_TABLE] * 3
    assert family.order == [*ROUND_TABLE]


# --- Changing places ---


def test_two_who_change_places_between_rounds_are_followed_with_no_tap():
    family = with_known_seats()
    family.next_round()
    family.seats |= {"Ben": EAST, "Di": WEST}
    family.plays("Di")
    assert family.players()[0].endswith("?")
    family.draws("Cy")
    family.plays("Ben", "Ann", "Di")
    assert family.players()[-2:] == ["Ann", "Di"]
    assert family.order == ["Ann", "Di", "Cy", "Ben"]
    assert family.hands == {"Ann": 6, "Ben": 6, "Cy": 8, "Di": 5}


def test_two_who_change_places_during_a_round_get_their_own_cards_back():
    family = with_known_seats()
    family.seats |= {"Ben": EAST, "Di": WEST}
    family.plays("Ann", "Di", "Cy", "Ben", "Ann", "Di", "Cy")
    assert not any("illegal" in said for said in family.news())
    assert family.order == ["Ann", "Di", "Cy", "Ben"]
    plays = [entry.event.player for entry in family.history.entries if entry.event and entry.event.kind == "play"]
    assert plays[-6:] == ["Di", "Cy", "Ben", "Ann", "Di", "Cy"]


def test_one_tap_confirms_a_change_of_places_that_is_suspected():
    family = with_known_seats()
    family.next_round()
    family.seats |= {"Ben": EAST, "Di": WEST}
    family.plays("Di")
    number = family.history.game.round.last_play.event_number
    family.history.add(parse_event({"event": "correct", "of": number, "set": {"player": "Di"}}))
    family.plays("Cy")
    assert family.order == ["Ann", "Di", "Cy", "Ben"]
    assert family.hands == {"Ann": 7, "Ben": 7, "Cy": 6, "Di": 6}


def test_one_arm_in_another_players_colours_is_a_doubt_that_clears_by_itself():
    family = with_known_seats()
    family.next_round()
    family.plays("Di", bearing=WEST)
    family.plays("Cy", "Di", "Ann")
    assert family.players() == ["Ben?", "Cy?", "Di", "Ann"]
    assert family.order == [*ROUND_TABLE]
    assert family.hands == dict.fromkeys(ROUND_TABLE, 6)


# --- One arm for another player's card ---


def test_a_neighbour_who_has_drawn_for_a_child_is_known_to_draw_and_play_for_them():
    family = DressedPlayers()
    family.plays(*ROUND_TABLE)
    for _ in range(2):
        family.plays("Ann")
        family.draws("Ann")
        family.plays("Cy", "Di")
    assert [said for said in family.news() if "draw" in said] == ["Ben draw"] * 2
    family.plays("Ann", "Ann", "Cy")
    assert family.players() == ["Ann", "Ben", "Cy"]


def test_whoever_gives_a_penalty_may_deal_it():
    family = with_known_seats()
    family.plays("Ann", card="red-draw2")
    family.draws("Ann", "Ann")
    family.plays("Cy")
    assert family.news() == ["Ann play red-draw2", "Ben draw", "Ben draw", "Cy play red-8"]
    assert family.hands == {"Ann": 5, "Ben": 8, "Cy": 5, "Di": 6}
    assert not family.event_writer.seat_keeper.to_store(family.pile[-1]).seats.helping.helped  # Ben needs no help


# --- The draw pile ---


def test_a_draw_is_seen_at_a_pile_that_is_too_far_off_for_the_hands_network():
    family = DressedPlayers(draw_pile=FAR_OFF)
    family.plays(*ROUND_TABLE)
    family.draws("Ann", network=0)
    family.plays("Ann")
    assert family.hands == {"Ann": 6, "Ben": 6, "Cy": 6, "Di": 6}
    [draw] = (sighting for sighting in family.sightings if isinstance(sighting, DrawSighting))
    assert draw.bearing == pytest.approx(SOUTH, abs=2)


def test_a_reach_across_the_draw_pile_is_no_draw():
    family = with_known_seats()
    family.draws("Ann", overshoot=2.5)
    family.plays("Ann")
    assert family.hands == {"Ann": 5, "Ben": 6, "Cy": 6, "Di": 6}


def test_a_draw_that_nobody_saw_leaves_that_hand_in_doubt():
    family = DressedPlayers()
    family.plays(*ROUND_TABLE, "Ben", "Cy", "Di")
    assert family.hands == {"Ann": None, "Ben": 5, "Cy": 5, "Di": 5}


# --- Storing ---


def stored_seats():
    seats = Seats(helping=Helping().after_draw(1, 0).after_penalty(was_dealt=True))
    seats = seats.with_arm(0, ArmBearing(10)).with_colours(0, LOOKS["Ann"])
    seats = seats.with_arm(1, ArmBearing(200)).with_colours(1, LOOKS["Ben"]._replace(sleeve=None))
    return StoredSeats(seats, True, {}, DrawDetectionStats(), CardPlace("red-3", 0, 0, 0))


def test_looks_and_helping_are_stored_with_the_seats():
    stored = stored_seats()
    again = StoredSeats.parse(json.dumps(stored.to_json()).encode())
    assert (again.seats.looks, again.seats.helping) == (stored.seats.looks, stored.seats.helping)


@pytest.mark.parametrize("look", [[[1, 2]], [[math.nan, 0, 0, 0.3, 1]], [[0, 0, 0, 0, 1]], [[0, 0, 0, 0.3, 0]], "red"])
def test_seats_with_a_damaged_look_are_not_believed(look):
    stored = stored_seats().to_json()
    stored["seats"][0]["look"] = look
    assert StoredSeats.parse(json.dumps(stored).encode()) is None


def test_a_very_first_card_that_is_taken_back_does_not_say_who_leads():
    table = ScriptedCamera(players=ROUND_TABLE, turns=True)
    table.start("red-3")
    table.play("red-4", bearing=EAST)
    table.take_back(bearing=EAST)
    table.news()
    table.play("red-5", bearing=SOUTH)
    table.play("red-6", bearing=WEST)
    assert table.news() == ["Ann play red-5", "Ben play red-6"]
