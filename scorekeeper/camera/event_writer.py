"""Turns sightings into events of the current game.

The tracker knows only the table, and the record may know more or less than it does. Someone may have tapped a card in
before the camera saw it, corrected a misread one, or restarted the program in the middle of a round. So each sighting
is compared with the record first, and may give no event, one, or two. In a game that follows turns, plays, take-backs
and draws then go through turn inference, which names their players.
"""

from dataclasses import replace
from itertools import islice

from vision.tracking.decide.table_state import Sides
from vision.tracking.sighting import Doubt, DrawSighting, Move, Sighting

from ..game.cards import parse_card
from ..game.deck import Deck
from ..game.events import FROM_CAMERA, Event, EvidenceFields, Json, Kind
from ..game.history import Entry, History
from ..game.rulings import Finding, Verdict
from ..game.state import Game
from ..turn_inference.name_guesses import Submit
from ..turn_inference.turn_log import TurnLog
from .seat_keeper import SeatKeeper

PLAYS_IN_A_ROUND = 5  # fewer cards than this were a false start, and not a round that needs its points


class EventWriter:
    """For one game, seen by one camera."""

    def __init__(
        self,
        history: History,
        names_known: bool = False,
        stored_seats: bytes | None = None,
        last_game: "EventWriter | None" = None,
    ) -> None:
        """`last_game` is the writer of the game that this camera watched until now."""
        self.history = history
        self._turns = TurnLog(history, names_known)
        self.seat_keeper: SeatKeeper = SeatKeeper(
            history, self._turns, stored_seats, last_game.seat_keeper if last_game else None
        )

    @property
    def _follows_turns(self) -> bool:
        game = self.history.game
        return bool(game and game.round and game.rules.follows_turns and not game.winners)

    def write(self, sighting: Sighting | DrawSighting, submit: Submit) -> None:
        self.learn_from_corrections(submit)
        if isinstance(sighting, DrawSighting):
            if self._follows_turns:
                self._turns.record_draw(sighting, submit)
            return
        self.seat_keeper.note_card(sighting, submit)
        for event in _events_for(self.history, sighting):
            if self._follows_turns and event.kind is Kind.PLAY:
                self._turns.record_play(event, sighting, submit)
            elif self._follows_turns and event.kind is Kind.TAKE_BACK:
                self._turns.record_take_back(sighting, submit)
            else:
                submit(event)
            if event.kind is Kind.START:
                self._turns.begin_round(sighting, submit)

    def would_accuse(self, sighting: Sighting) -> bool:
        """Whether this card would raise an alarm, whoever played it."""
        events = _events_for(self.history, sighting)
        return len(events) == 1 and events[0].kind is Kind.PLAY and _is_illegal(self.history, events[0])

    def learn_from_corrections(self, submit: Submit) -> None:
        self._turns.learn_from_corrections(submit)

    def sides(self) -> Sides | None:
        """Return which side is in play, if the deck has two."""
        game = self.history.game
        if not game or len(game.rules.deck.sides) == 1:
            return None
        deck, round_ = game.rules.deck, game.round
        if not round_:
            return Sides(first=_faces(deck, 0), up=_faces(deck, 0))
        return Sides(_faces(deck, 0), _faces(deck, round_.side), flipped=round_.last_play.flip_card is not None)

    def seats(self) -> list[Json] | None:
        """Return who seems to sit where, as far as any card has shown that."""
        game = self.history.game
        if not (game and game.rules.follows_turns):
            return None
        seats = []
        for player in game.seating.playing:
            bearing = self._turns.tracker.seats.bearing_of(player, game.seating.playing)
            if bearing is not None:
                is_a_guess = not self._turns.tracker.knows_seat_of(player)
                seats.append({"player": game.seating.name(player), "bearing": round(bearing), "guess": is_a_guess})
        return seats


def _faces(deck: Deck, side: int) -> frozenset[str]:
    return frozenset(card.name for card in deck.sides[side].cards)


def _is_illegal(history: History, event: Event) -> bool:
    return history.consider(event)[-1].ruling.verdict is Verdict.ILLEGAL


def _has_plays(game: Game, at_least: int = 1) -> bool:
    """Whether so many cards lie on the round's first card."""
    return game.round is not None and any(islice(game.round.pile_states(), at_least, None))


def _names_of(top: Entry | None) -> set[str]:
    """A corrected card goes by two names: what the camera called it, and what it is."""
    return {str(event.card) for event in (top.written, top.event) if event} if top else set()


def _events_for(history: History, sighting: Sighting) -> list[Event]:
    game = history.game
    if not game or game.winners or not game.rules.deck.refereed:
        return []
    top = history[game.round.top_event] if game.round else None
    is_the_top_card = sighting.card.name in _names_of(top)
    card = parse_card(sighting.card.name)
    play = Event(Kind.PLAY, card=card, evidence=EvidenceFields(from_camera=True, sure=sighting.card.sure))

    if sighting.move is Move.TAKE_BACK:
        return [Event(Kind.TAKE_BACK, evidence=FROM_CAMERA)] if is_the_top_card and _has_plays(game) else []
    if sighting.move is Move.TURN_UP and game.round and game.round.last_play.flip_card:
        return [] if is_the_top_card else [replace(play, kind=Kind.TURN_UP)]
    if sighting.move is Move.START or _first_card_must_be_replaced(game):
        return _start_events(game, sighting, play, is_the_top_card)
    if not top:
        return [play]
    return _play_events(history, top, sighting, play)


def _first_card_must_be_replaced(game: Game) -> bool:
    return game.alarm is not None and game.alarm.ruling.finding in (Finding.BAD_FIRST_CARD, Finding.FIRST_WRONG_SIDE)


def _start_events(game: Game, sighting: Sighting, play: Event, is_the_top_card: bool) -> list[Event]:
    assert play.card
    is_of_the_second_side = bool(game.rules.deck.side_of(play.card))
    if sighting.move is Move.START and _has_plays(game) and is_of_the_second_side:
        return [play.with_evidence(gap=True)]  # no round begins on that side, so a Flip was missed
    was_tapped_in = is_the_top_card and not _has_plays(game) and not _first_card_must_be_replaced(game)
    if was_tapped_in:
        return []
    start = replace(play, kind=Kind.START).with_evidence(gap=sighting.doubt is Doubt.GAP)
    if _has_plays(game, at_least=PLAYS_IN_A_ROUND):
        return [Event(Kind.END, evidence=FROM_CAMERA), start]
    return [start]


def _play_events(history: History, top: Entry, sighting: Sighting, play: Event) -> list[Event]:
    if sighting.card.name in _names_of(top):
        pile_was_found_again = sighting.beneath is None  # as after a restart
        was_tapped_in = not top.written.evidence.from_camera and sighting.beneath != sighting.card.name
        if pile_was_found_again or was_tapped_in:
            return []
    landed_on_another_card = sighting.beneath not in _names_of(top)
    alarm_is_withheld = sighting.doubt is Doubt.SLIGHT and _is_illegal(history, play)
    return [play.with_evidence(gap=sighting.doubt is Doubt.GAP or landed_on_another_card or alarm_is_withheld)]
