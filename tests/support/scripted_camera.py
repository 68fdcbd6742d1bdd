"""Scripts what a camera saw, as observations: no pixels and no models. The real decisions and referee listen."""

import cmath
import math
from dataclasses import replace
from functools import partial

import numpy as np

from scorekeeper.camera.event_writer import EventWriter
from scorekeeper.game.events import Kind
from scorekeeper.game.history import History
from scorekeeper.game.parsing import parse_event
from vision.geometry import CARD, Box, overlap
from vision.tracking.decide.step import step_with_second_look
from vision.tracking.decide.table_state import TableState
from vision.tracking.observation import HandMotion, Observation, ObservedCard, PileReading, TableScan, TimedCard

EAST, NORTH, WEST, SOUTH = 0, 90, 180, 270
PICTURE = Box(-500, -300, 500, 300)  # a pixel is a millimetre, and the pile lies in the middle
FRAME_S = 1 / 15


def card(name, x=0, y=0, angle=0, **reading):
    turn = cmath.rect(1, math.radians(angle))
    corners = [complex(*corner) * turn + complex(x, y) for corner in CARD - CARD.mean(axis=0)]
    return ObservedCard((name,), tuple((corner.real, corner.imag) for corner in corners), **reading)


def unsure(seen, name=None):
    return replace(seen, likeliest=(name or seen.name,), confidence=0.7, sure=False)


def moved(seen, x, y):
    return replace(seen, corners=tuple(map(tuple, (seen.quad + np.array([x, y])).tolist())))


def turned(seen, degrees):
    """Anticlockwise about the picture's middle."""
    corners = [complex(*corner) * cmath.rect(1, -math.radians(degrees)) for corner in seen.corners]
    return replace(seen, corners=tuple((corner.real, corner.imag) for corner in corners))


def in_words(entry, sighting):
    """Return a few words for an event at the piles, as a list, which is empty for any other event."""
    event, verdict = entry.written, entry.ruling.verdict
    if event.kind not in (Kind.START, Kind.PLAY, Kind.TAKE_BACK, Kind.TURN_UP, Kind.DRAW):
        return []
    who = event.player and event.player + ("?" if event.is_a_guess else "")
    what = None if event.kind is Kind.DRAW else sighting.card.name
    return [" ".join(filter(None, [who, event.kind, what, None if verdict == "legal" else verdict]))]


class ScriptedCamera:
    def __init__(self, *there_at_first, players=("Ann", "Ben", "Cy"), names_known=True, **game):
        self.state, self.t, self.history = TableState(), 0.0, History()
        self.history.add(parse_event({"event": "game", "players": list(players)} | game))
        self.event_writer = EventWriter(self.history, names_known)
        self.pile, self.beside, self.loose = [], [], list(there_at_first)
        self.earlier_cards = []  # what a second look would find
        self.colours = None  # of the arm that comes to the pile
        self.draw_pile = None  # what shows there, if it has been found
        self.said, self.sightings, self.second_looks, self._turns = [], [], 0, 0
        self._step(Observation(0, table_scan=TableScan(PICTURE, there_at_first, first=True)))

    def _look_again(self, state, seen):
        self.second_looks += 1
        return replace(seen, earlier_cards=tuple(one for one in self.earlier_cards if one.t >= state.activity.since))

    def _step(self, seen):
        self.state = replace(self.state, sides=self.event_writer.sides())
        self.state, sightings = step_with_second_look(
            self.state, seen, self.event_writer.would_accuse, self._look_again
        )
        self.sightings += sightings
        for sighting in sightings:
            self.event_writer.write(sighting, partial(self._write_down, sighting))

    def _write_down(self, sighting, event):
        entry = self.history.add(event)
        self.said += in_words(entry, sighting)
        return entry

    def _read_pile(self, thorough):
        """A card is found if those on it leave it nearly free."""
        lying, heap = self.pile[-4:], len(self.pile) > 1
        free = [
            replace(one, neighbours=heap, heaped=heap)
            for place, one in enumerate(lying, 1)
            if one.name and all(overlap(one.quad, above.quad) < 0.1 for above in lying[place:])
        ]
        return PileReading(
            tuple(free + self.beside * thorough), has_unread_card=bool(lying) and not lying[-1].name, thorough=thorough
        )

    def frame(self, motion=None, read=False, after_gap=False):
        self.t, motion = self.t + FRAME_S, motion or HandMotion()
        due = read or self.t >= self.state.next_reading.at
        reading = self._read_pile(self.state.next_reading.thorough) if due else None
        colours = self.colours if motion.pile_is_covered else None
        self._step(Observation(self.t, motion, after_gap, reading, colours=colours, draw_pile=self.draw_pile))
        if due and self.state.next_reading.at <= self.t:
            self._step(Observation(self.t, motion.stopped, pile_reading=self._read_pile(thorough=True)))

    def wait(self, seconds, motion=None):
        for frame in range(round(seconds / FRAME_S)):
            self.frame(motion, read=not frame)

    def reach(self, cards=1.0, bearing=NORTH, several=0):
        """A hand is seen to bring so many cards, or to take them, and is still over the pile."""
        towards, flow = cmath.rect(1, math.radians(bearing)), {"brought" if cards > 0 else "taken": abs(cards) / 3}
        for _ in range(3):
            self.frame(HandMotion(**flow, covered=1, held=bool(cards), several=several, bearing=towards))
        for _ in range(4):
            self.frame(HandMotion(covered=1, bearing=towards))

    def landing(self, name):
        self._turns += 1
        return card(name, 6 * (self._turns % 3), 5 * (self._turns % 2), 50 * self._turns)

    def lay(self, seen, bearing=NORTH, cards=1.0):
        """The card lands, and no look follows. A name of None is a card that does not read."""
        self.reach(cards, bearing)
        self.pile.append(seen if isinstance(seen, ObservedCard) else self.landing(seen))

    def play(self, *cards, **how):
        for seen in cards:
            self.lay(seen, **how)
            self.wait(0.4)

    def shows_in_passing(self, seen, frames=2, whole=True):
        self.earlier_cards += [TimedCard(self.t - frame * FRAME_S, seen, whole) for frame in range(frames)]

    def take_back(self, cards=1.0, bearing=NORTH):
        self.reach(-cards, bearing)
        lifted = self.pile.pop()
        self.wait(0.4)
        return lifted

    def scan(self, *came, gone=()):
        self.loose = [one for one in self.loose if one not in gone] + list(came)
        free = [
            one
            for place, one in enumerate(self.loose, 1)
            if all(overlap(one.quad, above.quad) < 0.5 for above in self.loose[place:])
        ]
        self.t += FRAME_S
        self._step(Observation(self.t, table_scan=TableScan(PICTURE, tuple(free))))

    def start(self, name, x=0, y=0):
        self.scan(first := card(name, x, y))
        self.loose.remove(first)
        self.pile = [first]

    def sweep(self):
        self.reach(-1, several=1)
        self.pile = []
        self.scan(gone=self.loose)
        self.wait(1.5)

    def news(self):
        self.wait(1.5)
        said, self.said = self.said, []
        return said


def in_play(first, *others, there_at_first=()):
    script = ScriptedCamera(*there_at_first)
    script.start(first)
    script.play(*others)
    assert script.news() == [f"start {first}", *(f"play {name}" for name in others)]
    return script
