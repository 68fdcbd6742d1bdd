"""What the camera saw, as events of the game in hand. The live table, `uno watch` and the tests share it."""

from dataclasses import replace
from functools import cache

from vision.tracking.decide.state import Sides
from vision.tracking.sighting import Doubt, DrawSighting, Move, Sighting

from ..game.cards import parse_card
from ..game.deck import Deck
from ..game.events import FROM_CAMERA, Event, EvidenceFields, Json, Kind
from ..game.history import History
from ..game.rulings import Finding, Verdict
from ..game.state import Game
from ..turn_inference.turn_tracker import Submit, TurnTracker

LEAST_PLAYS = 5  # fewer cards than this were a false start, not a round that needs its points


def _plays(game: Game) -> int:
    count, round_ = 0, game.round
    while round_ and round_.previous and count < LEAST_PLAYS:
        count, round_ = count + 1, round_.previous
    return count


@cache
def _faces(deck: Deck, side: int) -> frozenset[str]:
    return frozenset(card.name for card in deck.sides[side].cards)


def _is_illegal(history: History, event: Event) -> bool:
    return history.consider(event)[-1].ruling.verdict is Verdict.ILLEGAL


def _events_for(history: History, sighting: Sighting) -> list[Event]:
    game = history.game
    if not game or game.winners or not game.rules.deck.refereed:
        return []
    gap = sighting.doubt is Doubt.GAP
    card, round_ = parse_card(sighting.card.name), game.round
    seen = Event(Kind.PLAY, card=card, evidence=EvidenceFields(from_camera=True, sure=sighting.card.sure))
    flip_again = game.alarm and game.alarm.ruling.finding in (Finding.FLIP_AGAIN, Finding.FIRST_WRONG_SIDE)
    top = history[round_.top_event] if round_ else None
    # A corrected card goes by two names: what the camera called it, and what it is.
    top_names = {str(event.card) for event in (top.written, top.event) if event} if top else set()

    if sighting.move is Move.TAKE_BACK:
        return [Event(Kind.TAKE_BACK, evidence=FROM_CAMERA)] if sighting.card.name in top_names and _plays(game) else []
    if sighting.move is Move.TURN_UP and round_ and round_.last_play.flip_card:
        return [] if sighting.card.name in top_names else [replace(seen, kind=Kind.TURN_UP)]
    if sighting.move is Move.START and _plays(game) and game.rules.deck.side_of(card):
        return [seen.with_evidence(gap=True)]  # no round begins on that side, so a Flip was missed
    if sighting.move is Move.START or flip_again:
        if sighting.card.name in top_names and not _plays(game) and not flip_again:
            return []  # someone tapped it in first
        ended = [Event(Kind.END, evidence=FROM_CAMERA)] if _plays(game) >= LEAST_PLAYS else []
        return [*ended, replace(seen, kind=Kind.START).with_evidence(gap=gap)]
    if not top:
        resting = game.round_number > 1 and gap  # leftovers, thrown down after an `out`
        return [] if resting else [seen]
    if sighting.card.name in top_names and (
        sighting.beneath is None or (not top.written.evidence.from_camera and sighting.beneath != sighting.card.name)
    ):
        return []  # the pile was found again after a restart, or someone tapped the card in first
    play = seen.with_evidence(gap=gap or sighting.beneath not in top_names)
    return [play.with_evidence(gap=True) if sighting.doubt and _is_illegal(history, play) else play]


class EventWriter:
    """For one game, seen by one camera."""

    def __init__(self, history: History, names_known: bool = False) -> None:
        self.history, self.players = history, TurnTracker(history, names_known)

    @property
    def follows_turns(self) -> bool:
        game = self.history.game
        return bool(game and game.round and game.rules.turns and not game.winners)

    def would_accuse(self, sighting: Sighting) -> bool:
        """Whether this card would raise an alarm, or passes over a player who may have played unseen."""
        events = _events_for(self.history, sighting)
        if len(events) != 1 or events[0].kind is not Kind.PLAY:
            return False
        passes_over = self.follows_turns and self.players.passes_over_a_player(events[0], sighting)
        return passes_over or _is_illegal(self.history, events[0])

    def sides(self) -> Sides | None:
        game = self.history.game
        if not game or len(game.rules.deck.sides) == 1:
            return None
        deck, round_ = game.rules.deck, game.round
        return Sides(
            _faces(deck, 0), _faces(deck, round_.side if round_ else 0), bool(round_ and round_.last_play.flip_card)
        )

    def learn_from_corrections(self, submit: Submit) -> None:
        self.players.learn_from_corrections(submit)

    def seats(self) -> list[Json] | None:
        """Return who seems to sit where, once any card has shown that."""
        game, players = self.history.game, self.players
        if not (game and game.rules.turns):
            return None
        ring = game.seating.playing
        bearings = {player: players.seats.bearing_of(player, ring) for player in ring}
        return [
            {"player": game.seating.name(player), "bearing": round(bearing), "guess": not players.knows_seat_of(player)}
            for player, bearing in bearings.items()
            if bearing is not None
        ]

    def write(self, sighting: Sighting | DrawSighting, submit: Submit) -> None:
        self.learn_from_corrections(submit)
        if isinstance(sighting, DrawSighting):
            if self.follows_turns:
                self.players.record_draw(sighting, submit)
            return
        for event in _events_for(self.history, sighting):
            if self.follows_turns and event.kind is Kind.PLAY:
                self.players.record_play(event, sighting, submit)
            elif self.follows_turns and event.kind is Kind.TAKE_BACK:
                self.players.record_take_back(sighting, submit)
            else:
                submit(event)
            if event.kind is Kind.START:
                self.players.begin_round(sighting.t)
