"""Whatever the camera reports, under any deck and rules, and whatever the family taps meanwhile."""

from contextlib import suppress
from random import Random

import pytest

from scorekeeper.camera.event_writer import EventWriter
from scorekeeper.game.cards import RecordError
from scorekeeper.game.events import Kind
from scorekeeper.game.history import History
from scorekeeper.game.options import HouseRule
from scorekeeper.game.parsing import parse_event
from support.scripted_camera import card
from vision.tracking.sighting import Doubt, DrawSighting, Move, Sighting

NAMES = ("Ann", "Ben", "Cy", "Di", "Ed")


def tap(rng, history):
    name, number = rng.choice(NAMES), rng.randint(max(2, len(history.entries) - 6), len(history.entries) + 1)
    taps = (
        {"event": "undo"}, {"event": "undo", "of": number}, {"event": "draw", "player": name},
        {"event": "correct", "of": number, "set": {"player": name}}, {"event": "color", "color": "red"},
        {"event": "holds", "player": name, "count": rng.choice((1, 5, 24))}, {"event": "uno", "player": name},
        {"event": "challenge", "guilty": rng.random() < 0.5}, {"event": "leave", "player": name},
        {"event": "join", "player": name}, {"event": "sit-out", "player": name}, {"event": "end"},
    )  # fmt: skip
    with suppress(RecordError):
        history.add(parse_event(rng.choice(taps)))


def sighting(rng, game, t, beneath):
    round_, bearing = game.round, rng.choice((None, *[rng.gauss(-90 * rng.randrange(4), 12) % 360] * 9))
    if round_ and rng.random() < 0.6:
        bearing = -90 * round_.whose_turn(game.seating) % 360
    if rng.random() < 0.3:
        return DrawSighting(t, rng.random() ** 0.3, bearing, rng.random() < 0.8)
    move = rng.choices(list(Move), (1, 30, 3, 1))[0] if round_ else Move.START
    cards = rng.sample(game.rules.deck.cards, 8)
    name = next((one for one in cards if round_ and round_.fits(one)), cards[0]).name
    seen = card(beneath if move is Move.TAKE_BACK else name, sure=rng.random() < 0.95)
    turned = rng.choice((None,) * 30 + (0, 80))
    return Sighting(t, move, seen, bearing, rng.choices(list(Doubt), (20, 1, 1))[0], beneath, turned)


@pytest.mark.parametrize("edition", ["classic", "2022", "h2o", "flip", "no-mercy", "packs"])
def test_the_record_stays_whole_and_no_alarm_is_raised_in_hindsight(edition):
    corrected = 0
    for seed in range(5):
        rng, history = Random(f"{edition} {seed}"), History()
        rules = [str(rule) for rule in HouseRule if rng.random() < 0.25]
        game = {"event": "game", "players": [*NAMES[: rng.randint(2, 4)]], "edition": edition, "rules": rules}
        history.add(parse_event(game | {"turns": True}))
        event_writer = EventWriter(history, names_known=seed > 0)
        for t in range(70):
            if history.game.winners:
                break
            if rng.random() < 0.06:
                tap(rng, history)
            event_writer.learn_from_corrections(history.add)
            called = {entry.number for entry in history.entries if entry.ruling.to_json()["reason"] == "out-of-turn"}
            round_, before = history.game.round, len(history.entries)
            seen = sighting(rng, history.game, t, str((round_ and round_.top) or "wild"))
            if isinstance(seen, Sighting):
                event_writer.would_accuse(seen)
            event_writer.write(seen, history.add)
            for entry in history.entries[:before]:
                if entry.written.evidence.from_camera and entry.ruling.to_json()["reason"] == "out-of-turn":
                    assert entry.number in called, (seed, t)
        again = History.from_events(parse_event(event.to_json()) for event in history.written)
        assert again.game.to_json() == history.game.to_json()
        corrected += sum(
            event.kind is Kind.CORRECT and "camera" in event.amendment.changes for event in history.written
        )
    assert corrected > 10
