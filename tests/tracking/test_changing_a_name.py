"""A name that is undone or corrected leaves no trace, and a missed card that is put in sets the hands right."""

from random import Random

import pytest

from scorekeeper.camera.event_writer import EventWriter
from scorekeeper.game.events import Kind
from scorekeeper.game.history import History
from scorekeeper.game.parsing import parse_event
from support.scripted_camera import NORTH, SOUTH, card
from support.seated_players import SEATS, SeatedPlayers
from vision.tracking.sighting import DrawSighting, Move, Sighting

NAMES = list(SEATS)


class RandomRound:
    """A round with draws, faint draws, Skips, Reverses and unsteady arms. The same seed gives the same sightings."""

    def __init__(self, seed, names_known):
        self.rng, self.history, self.t = Random(seed), History(), 0
        self.history.add(parse_event({"event": "game", "players": NAMES, "turns": True, "hand_size": 12}))
        self.writer = EventWriter(self.history, names_known)
        self.seat, self.direction, self.top = 0 if names_known else self.rng.randrange(4), 1, "red-3"
        self.writer.write(Sighting(0, Move.START, card(self.top)), self.history.add)

    def arm(self):
        self.t += 3
        return self.rng.gauss(SEATS[NAMES[self.seat]], 12) % 360

    def play(self, cards):
        """Return the number and the seat of the last of these cards."""
        played_from = None
        for _ in range(cards):
            while self.rng.random() < 0.25:
                bearing = self.arm()
                self.writer.write(DrawSighting(self.t, self.rng.choice((0.95, 0.95, 0.3)), bearing), self.history.add)
                self.seat = (self.seat + self.direction) % 4
            name = self.rng.choice([f"red-{face}" for face in (1, 2, 4, 5, "skip", "reverse")])
            bearing, played_from = self.arm(), self.seat
            self.writer.write(Sighting(self.t, Move.PLAY, card(name), bearing, beneath=self.top), self.history.add)
            self.top = name
            self.direction *= -1 if name == "red-reverse" else 1
            self.seat = (self.seat + self.direction * (2 if name == "red-skip" else 1)) % 4
            if self.rng.random() < 0.1:
                self.tap(event="uno", player="Ann")
        return self.history.game.round.last_play.event_number, played_from

    def tap(self, **event):
        number = self.history.add(parse_event(event)).number
        self.writer.learn_from_corrections(self.history.add)
        return number

    def name(self, play, player):
        return self.tap(event="correct", of=play, set={"player": player, "told": True})

    def outcome(self):
        history = self.history
        in_order = (part for one in history.entries if not one.written.under for part in history.in_pile_order(one))
        events = [one.event.to_json() | {"under": None} for one in in_order if one.event and not one.root]
        return self.writer.seats(), history.game.seating.order, events, history.game.to_json()


@pytest.mark.parametrize("cards_between", [0, 1, 5])
@pytest.mark.parametrize("way", ["undo", "undo and play on", "correct"])
@pytest.mark.parametrize("names_known", [False, True])
def test_a_wrong_name_and_then_the_right_one_is_the_same_as_the_right_one_first(names_known, way, cards_between):
    for seed in range(6):
        right_first, wrong_first = RandomRound(seed, names_known), RandomRound(seed, names_known)
        play, seat = right_first.play(1 + seed + 4 * names_known)
        wrong_first.play(1 + seed + 4 * names_known)
        right, wrong = Random(seed).sample(NAMES, 2) if names_known else (NAMES[seat], NAMES[seat - 1 - seed % 3])

        right_first.name(play, right)
        right_first.play(cards_between + 2 * (way == "undo and play on"))

        mistake = wrong_first.name(play, wrong)
        wrong_first.play(cards_between)
        if way != "correct":
            wrong_first.tap(event="undo", of=mistake)
        wrong_first.play(2 * (way == "undo and play on"))
        wrong_first.name(play, right)

        for _ in range(2):
            assert wrong_first.outcome() == right_first.outcome(), seed
            right_first.play(4)
            wrong_first.play(4)


@pytest.mark.parametrize("names_known", [False, True])
def test_a_name_that_is_undone_is_the_same_as_none(names_known):
    for seed in range(6):
        unnamed, named = RandomRound(seed, names_known), RandomRound(seed, names_known)
        unnamed.play(6 + seed)
        play, seat = named.play(6)
        mistake = named.name(play, NAMES[seat - 2])
        named.play(seed)
        named.tap(event="undo", of=mistake)
        assert named.outcome() == unnamed.outcome(), seed


@pytest.mark.parametrize("names_known", [False, True])
def test_the_undo_button_takes_back_the_name_and_not_what_the_camera_made_of_it(names_known):
    table = SeatedPlayers(names_known=names_known)
    table.take_turns("Ann red-1", "Ben red-2", "Cy red-4", "Di red-5", "Ann red-6")
    before = table.history.game.to_json(), table.event_writer.seats()
    table.correct_last_player_to("Cy")
    table.tap(event="undo")
    assert (table.history.game.to_json(), table.event_writer.seats()) == before


def test_no_half_corrected_record_raises_an_alarm():
    table = SeatedPlayers(names_known=False)
    table.take_turns("Cy red-1")
    play = table.history.game.round.last_play.event_number
    table.correct_last_player_to("Ben")
    table.take_turns("Di red-2", "Ann red-4", "Ben red-5")
    table.history.add(parse_event({"event": "correct", "of": play, "set": {"player": "Cy"}}))
    alarms = []
    table.event_writer.learn_from_corrections(lambda event: alarms.append(table.history.add(event).game.alarm))
    assert (len(alarms) > 2, any(alarms), table.hands) == (True, False, dict.fromkeys(SEATS, 6))


def named_seats(table):
    return {seat["player"]: seat["bearing"] for seat in table.event_writer.seats() if not seat["guess"]}


def table_in_round_two():
    """Ann played the last card of a round that nobody has scored, and nobody has been named."""
    table = SeatedPlayers(names_known=False)
    table.take_turns("Di red-1", "Ann red-2", "Ben red-4", "Cy red-5", "Di red-6", "Ann red-7")
    table.sweep()
    table.start("blue-3")
    table.take_turns("Ben blue-1", "Cy blue-2")
    assert Kind.END in [event.kind for event in table.history.written]
    return table


def test_the_winner_of_the_last_round_names_the_seats_although_the_next_has_begun():
    table = table_in_round_two()
    table.tap(event="out", player="Ann", left=10, round=1)
    assert (named_seats(table), table.hands) == (SEATS, {"Ann": 7, "Ben": 6, "Cy": 6, "Di": 7})


@pytest.mark.parametrize(
    "taps",
    [
        [{"event": "correct", "round": 1, "set": {"player": "Ann"}}],
        [{"event": "undo", "round": 1}, {"event": "out", "player": "Ann", "left": 10, "round": 1}],
    ],
)
def test_a_wrong_winner_that_is_put_right_names_the_seats_rightly(taps):
    table = table_in_round_two()
    table.tap(event="out", player="Cy", left=10, round=1)
    table.take_turns("Di blue-4")
    for tap in taps:
        table.tap(**tap)
    assert (named_seats(table), table.hands) == (SEATS, {"Ann": 7, "Ben": 6, "Cy": 6, "Di": 6})


def test_a_wrong_name_from_too_long_ago_to_replay_makes_the_names_guesses_again():
    table = SeatedPlayers()
    table.take_turns("Ann red-1", "Ben red-2", "Cy red-4", "Di red-5", "Ann red-6")
    table.correct_last_player_to("Cy")
    mistake = table.history.entry_to_undo().number
    for first_card in ("blue-3", "green-3"):
        table.tap(event="end")
        table.sweep()
        table.start(first_card)
    table.tap(event="undo", of=mistake)
    assert (named_seats(table), table.history.game.seating.order) == ({}, (0, 1, 2, 3))


@pytest.mark.parametrize(
    ("before", "missed_by", "after", "hands"),
    [
        ([], "Ann", ["Ben red-6"], [5, 5, 6, 6]),
        ([], "Ann", ["Ben draws", "Cy red-6", "Di red-7"], [5, 7, 5, 5]),
        (["Ann draws"], "Ann", ["Ben red-6"], [6, 5, 6, 6]),
        (["Ann draws"], "Ben", ["Cy red-6"], [7, 5, 5, 6]),
    ],
)
def test_a_missed_card_that_is_put_in_replaces_the_draw_that_was_assumed(before, missed_by, after, hands):
    table = SeatedPlayers()
    table.take_turns("Ann red-1", "Ben red-2", "Cy red-4", "Di red-5", *before)
    first_new = len(table.history.entries)
    table.take_turns(*after)
    hands_without_it = table.hands
    above = next(entry for entry in table.history.entries[first_new:] if entry.written.kind is Kind.PLAY)
    table.tap(event="play", card="red-9", player=missed_by, told=True, under=above.number)
    assert (list(table.hands.values()), table.history.game.alarm) == (hands, None)
    table.tap(event="undo")
    assert table.hands == hands_without_it


def test_two_who_changed_places_are_put_right_from_the_card_that_showed_it():
    table = SeatedPlayers()
    table.take_turns("Ann red-1", "Ben red-2", "Cy red-4", "Di red-5")
    table.seats |= {"Ann": NORTH, "Cy": SOUTH}
    table.take_turns("Cy red-6")
    play = table.history.game.round.last_play.event_number
    table.correct_last_player_to("Ann")
    table.take_turns("Ben red-7", "Ann red-8")
    table.tap(event="correct", of=play, set={"player": "Cy"})
    assert (named_seats(table), table.history.game.alarm) == (table.seats, None)
    assert History.from_events(parse_event(event.to_json()) for event in table.history.written).game.to_json() == (
        table.history.game.to_json()
    )
