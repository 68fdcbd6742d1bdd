"""Follows the players of one game: it names each card and draw that the camera sees, and heeds the family's word."""

import math
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from itertools import takewhile

from vision.tracking.sighting import Doubt, DrawSighting, Sighting

from ..game.events import Event, Json, Kind
from ..game.history import Entry, History
from . import seat_corrections
from .beam import Beam
from .hypothesis import How, Hypothesis, reach_of
from .priors import TWO_SIDED, DrawSight
from .record_sync import RecordSync, Write
from .seats import ArmBearing, Seats

POSSIBLE_DRAW = 0.05  # the least chance that a hand was at the draw pile which is worth weighing
AFTER_A_FLIP = 0.2  # the most that it counts for then
FAINTEST_DRAW = 0.008  # and the least that spares a player the reminder of a penalty
DEALING_S = 0.3  # the first card comes off the draw pile too
NEARLY_OUT = 2  # cards, in a hand whose count is in doubt
FITS = 0.15  # times as likely as any bearing
MISFITS = 2  # this many cards in a row from where nobody sits mean that the camera, or the family, has moved

Submit = Callable[[Event], Entry | None]


class _UnsavedError(Exception):
    pass


class TurnTracker:
    def __init__(self, history: History, names_known: bool) -> None:
        """Arms show the order of the seats, but not whose each is. That is `anchored` once one name is known."""
        self._history, self.names_known = history, names_known
        self.seats, self._sight = Seats(), DrawSight()
        self._belief: Beam | None = None
        self._weighed: tuple[Beam, tuple[Event, Sighting], Beam] | None = None
        self._ledger, self._written = RecordSync(), 0  # the record's length when both were last right
        self._reaches: dict[int, ArmBearing | None] = {}  # of this round's cards, by event
        self._unnamed: dict[int, Json] = {}  # what its events would say, once anchored
        self._reseated = self._stirred = False
        self._misfits = self._heeded = 0
        self._began_at = -math.inf

    def knows_seat_of(self, player: int) -> bool:
        return self.names_known and player in self.seats.reaches

    def begin_round(self, t: float) -> None:
        self._reaches, self._unnamed, self._began_at = {}, {}, t

    def _believed(self) -> Beam:
        """Once anyone else has had a say on the players, the record stands as it is, and the accounts begin there."""
        for entry in takewhile(_names_nobody, self._history.entries[self._written :] if self._belief else ()):
            self._belief, self._written = self._belief and self._belief.told(entry.written), entry.number
        if not self._belief or self._written != len(self._history.entries):
            game = self._history.game
            assert game and game.round
            round_ = game.round
            if self._unnamed and not self._unnamed[max(self._unnamed)]["guess"]:  # only its name is one
                card_is_unclear = round_.last_play.follows_gap or not round_.last_play.card_is_sure
                round_ = round_.with_last_play(player_is_guess=False).with_doubts(turn=card_is_unclear)
            round_ = round_.with_doubts(turn=True) if self._reseated else round_
            sight = TWO_SIDED if len(game.rules.deck.sides) > 1 and self._sight == DrawSight() else self._sight
            self._belief = Beam.of(Hypothesis(replace(game, round=round_), self.seats, sight))
            self._ledger, self._written = RecordSync(), len(self._history.entries)
        return self._belief

    def _write(self, submit: Submit, event: Event) -> Entry:
        """Until the seats are anchored, every name is a guess."""
        meant = event.amendment.changes or {
            "player": event.player,
            "guess": event.evidence.guess,
            "doubts": event.evidence.doubts,
        }
        unnamed = not self.names_known and meant["player"]
        if unnamed and event.amendment.changes:
            event = event.with_amendment(changes=meant | {"guess": True, "doubts": None})
        elif unnamed:
            event = event.with_evidence(guess=True, doubts=None)
        if not (entry := submit(event)):
            raise _UnsavedError
        if unnamed:
            self._unnamed[entry.root or entry.number] = meant
        return entry

    @contextmanager
    def _writing(self, belief: Beam, submit: Submit) -> Iterator[Write]:
        """The belief is kept only if the record has then come to the same round."""
        self._belief, self.seats, self._sight = None, belief.best.seats, belief.best.sight
        self.names_known, belief = self.names_known and not belief.adrift, replace(belief, adrift=False)
        try:
            yield partial(self._write, submit)
        except _UnsavedError:
            return
        game, believed = self._history.game, belief.best.game.round
        if game and game.round and believed and game.round.direction == believed.direction:
            self._belief, self._written = belief, len(self._history.entries)

    def record_draw(self, hint: DrawSighting, submit: Submit) -> None:
        self._stirred |= hint.chance >= FAINTEST_DRAW
        round_ = self._believed().best.round
        if round_.last_play.flip_card:  # a hand turns the draw pile over too
            hint = replace(hint, chance=0 if round_.awaits_turn_up else min(hint.chance, AFTER_A_FLIP))
        if hint.chance >= POSSIBLE_DRAW and hint.t > self._began_at + DEALING_S:
            belief = self._believed().after_a_hint(hint)
            with self._writing(belief, submit) as write:
                self._ledger.hinted(belief, write)

    def _after_a_card(self, play: Event, sighting: Sighting) -> Beam:
        """Most cards are weighed twice: before a second look that proves needless, and to be written down."""
        before = self._believed()
        if not (self._weighed and self._weighed[0] is before and self._weighed[1] == (play, sighting)):
            self._weighed = before, (play, sighting), before.after_a_card(play, sighting)
        return self._weighed[2]

    def passes_over_a_player(self, play: Event, sighting: Sighting) -> bool:
        """Whether this card is not from whoever was seen to be next."""
        after = self._after_a_card(play, sighting).best
        unseen_draw = after.sight.unseen > self._sight.unseen and self._sight.is_keen
        return after.deeds[-1].how is not How.IN_TURN or unseen_draw

    def _refitted(self, play: Event, sighting: Sighting) -> Beam:
        """The seats are forgotten if cards come from none of them."""
        best, reach = self._believed().best, reach_of(sighting)
        fits = sighting.camera_rotation is not None or any(best.fit(one, reach) >= FITS for one in best.ring)
        self._misfits = 0 if fits else self._misfits + 1
        if self._misfits >= MISFITS:
            self.seats, self.names_known, self._misfits, self._belief = Seats(), False, 0, None
        return self._after_a_card(play, sighting)

    def record_play(self, play: Event, sighting: Sighting, submit: Submit) -> None:
        """Write down the draws that this card implies, and then the card."""
        before = self._believed().best
        belief = self._refitted(play, sighting)
        untaken = before.sight.is_keen and not self._stirred and any(debt.pending for debt in before.round.debts)
        may_call = (
            play.evidence.sure and sighting.doubt is Doubt.NONE and not (self._misfits or _may_be_over(self._history))
        )
        seen = play.with_evidence(guess=self._reseated, untaken=untaken)
        self._reseated = self._stirred = False
        with self._writing(belief, submit) as write:
            self._reaches[self._ledger.played(belief, seen, may_call, write).number] = reach_of(sighting)

    def record_take_back(self, sighting: Sighting, submit: Submit) -> None:
        belief = self._believed().after_a_lift(sighting)
        with self._writing(belief, submit) as write:
            self._ledger.lifted(belief, write)

    def learn_from_corrections(self, submit: Submit) -> None:
        """Learn from what the family has said since last time: who played a card, or who went out."""
        entries, self._heeded = self._history.entries[self._heeded :], len(self._history.entries)
        for entry in entries:
            said, facts = entry.written, entry.written.amendment.changes or {}
            if said.kind is Kind.CORRECT and facts.get("player") and "camera" not in facts:
                self._told(entry.root, facts["player"], submit)
            elif said.kind is Kind.OUT and said.player and self._reaches and not self.names_known:
                self._unnamed = {}
                self._told(max(self._reaches), said.player, submit)

    def _told(self, number: int, name: str, submit: Submit) -> None:
        game, reach = self._history.game, self._reaches.get(number)
        if not (game and reach) or (really := game.seating.known_as(name)) not in (ring := game.seating.playing):
            return
        assert really is not None
        if not self.names_known:
            everyone = seat_corrections.turned_to(ring, self.seats.nearest(ring, reach), really)
            self.seats, self.names_known = self.seats.given_to(everyone), True
            for correction in seat_corrections.renamed(self._history, game, self._unnamed, everyone):
                submit(correction)
            self._unnamed = {}
        elif (owner := seat_corrections.has_changed_places(self.seats, ring, reach, really)) is not None:
            self.seats, self._reseated = self.seats.given_to({owner: really, really: owner}), True
            submit(seat_corrections.reseated(game, owner, really))
        self.seats = self.seats.taught(really, reach)


def _names_nobody(entry: Entry) -> bool:
    return entry.written.kind in (Kind.COLOR, Kind.TURN_UP, Kind.NOTE)


def _may_be_over(history: History) -> bool:
    """Whether the last card may have been its player's last, so that the next is a leftover."""
    round_ = history.game.round if history.game else None
    if not round_ or round_.last_play.player is None:
        return False
    return round_.hands[round_.last_play.player] <= (
        NEARLY_OUT if round_.last_play.player in round_.doubts.counts else 0
    )
