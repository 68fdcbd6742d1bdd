"""A count held against its round: whose cards are wanted, what they come to, and the event that saves them."""

import hashlib
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property

from ..game import scoring
from ..game.cards import Card, parse_card
from ..game.events import AmendmentFields, Event, Kind, Leftovers, ResultFields
from ..game.history import History
from ..game.options import Scoring
from ..game.round import Round
from ..game.sheet import PastRound
from ..game.state import Game
from .count import Count, EntryMethod, Holder, Part
from .scans import PileCards

SAME_CARDS = 0.6  # of the smaller of two pictures; two hands from one deck share far fewer


def basis(history: History, number: int) -> tuple[int, ...]:
    """Return the events that gave a round its score. A count is stale once they are others."""
    game = history.entries[-1].game
    past = game.sheet.round(number) if number < game.round_number else None
    return (past.score.event, *history[past.score.event].amendments) if past and past.score else ()


def opened(history: History, number: int) -> Count:
    """Return a count that is empty or, for a round with a score, holds that."""
    past = scoring.as_ended(history.entries[-1].game, number)
    if not (score := past.score):
        return Count(number, len(history.entries))
    count = Count(number, len(history.entries), basis(history, number), score.winner, None not in score.left)
    count = replace(count, knocked_out=tuple(sorted(score.knocked_out)))
    for holder, left in score.left.items():
        listed = (left,) if isinstance(left, int) else left or (0,)
        count = count.with_points(holder, (one for one in listed if isinstance(one, int)))
        count = count.tapped(holder, (str(one) for one in listed if isinstance(one, Card)))
    return count


def _shared(count: Count, a: Part, b: Part) -> tuple[int, int, int]:
    """Return how many cards two parts have in common, and how many each has."""
    first, second = (Counter(card.card for card in count.cards_in(part.id) if card.card is not None) for part in (a, b))
    return (first & second).total(), first.total(), second.total()


def repeats(count: Count) -> set[int]:
    """Return the scans and photos that show the same cards as another, and so are not counted."""
    pictured = [part for part in count.parts if part.way in (EntryMethod.SCAN, EntryMethod.PHOTO) and not part.besides]
    repeated: set[int] = set()
    for place, later in enumerate(pictured):
        for earlier in pictured[:place]:
            both_scans = earlier.way is later.way is EntryMethod.SCAN  # these know their cards apart by where they lie
            if both_scans or earlier.holder != later.holder or repeated & {earlier.id, later.id}:
                continue
            shared, before, now = _shared(count, earlier, later)
            if shared and shared >= SAME_CARDS * min(before, now) and (shared > 1 or before == now):
                corrected = any(card.told for card in count.cards_in(earlier.id))
                repeated.add(later.id if now < before or (now == before and corrected) else earlier.id)
    return repeated


@dataclass(frozen=True)
class CountSummary:
    count: Count
    history: History

    @property
    def game(self) -> Game:
        return self.history.entries[-1].game

    @cached_property
    def round(self) -> PastRound:
        return scoring.as_ended(self.game, self.count.round)

    @cached_property
    def repeats(self) -> set[int]:
        return repeats(self.count)

    @cached_property
    def candidates(self) -> tuple[int, ...]:
        """Who may have gone out."""
        scored = [self.round.score.winner] if self.round.score else []
        return tuple(dict.fromkeys((*self.round.players, *self.round.resting, *scored)))

    @property
    def winner(self) -> int | None:
        return self.count.winner if self.count.winner in self.candidates else None

    @cached_property
    def losers(self) -> list[int]:
        side = () if self.winner is None else self.round.side(self.winner)
        return [player for player in self.round.players if player not in side]

    @cached_property
    def knocked_out(self) -> list[int]:
        told = self.count.knocked_out
        return [player for player in self.losers if player in (self.round.knocked_out if told is None else told)]

    @cached_property
    def holders(self) -> list[Holder]:
        """Whose cards may be counted. Of them, whoever sat the round out need not be."""
        rules = self.round.rules
        if self.winner is None or rules.scoring is Scoring.WINS:
            return []
        if not (rules.scoring.own_cards or self.count.apart):
            return [] if self.knocked_out and self.knocked_out == self.losers else [None]
        named = (part.holder for part in self.count.parts if part.holder in self.game.seating.order)
        everyone = (*self.round.players, *(self.round.resting if rules.scoring.own_cards else ()), *named)
        uncounted = self.round.side(self.winner).union(self.knocked_out)
        return [player for player in dict.fromkeys(everyone) if player not in uncounted]

    def in_the_deck(self, card: str | None) -> bool:
        return card is not None and parse_card(card) in self.round.rules.deck

    def is_face_down(self, card: str | None) -> bool:
        """Whether this is the side of a two-sided card that was not in play, as the draw pile shows."""
        pile = self.round.pile
        return bool(card and pile and self.round.rules.deck.side_of(parse_card(card)) not in (None, pile.side))

    def parts(self, holder: Holder) -> list[Part]:
        return [part for part in self.count.parts if part.holder == holder]

    def listed(self, parts: Iterable[Part]) -> tuple[Card | int, ...]:
        listed: list[Card | int] = []
        for part in parts:
            names = (card.card for card in self.count.cards_in(part.id))
            listed += [parse_card(name) for name in names if name and self.in_the_deck(name)]
            listed += part.numbers
        return tuple(listed)

    def left(self, holder: Holder) -> Leftovers | None:
        listed = self.listed(part for part in self.parts(holder) if part.id not in self.repeats)
        if any(isinstance(one, Card) for one in listed):
            return listed
        return scoring.worth(self.round.rules, listed) if listed else None

    def is_wanted(self, holder: Holder) -> bool:
        return self.left(holder) is None and (holder is None or holder in self.round.players)

    @cached_property
    def held(self) -> dict[Holder, Leftovers]:
        return {holder: left for holder in self.holders if (left := self.left(holder)) is not None}

    @property
    def is_unsaved(self) -> bool:
        """Whether dropping the count would lose someone's work."""
        if not self.round.score:
            return bool(self.listed(self.count.parts) or self.count.photos_pending or self.count.knocked_out)
        saved = CountSummary(opened(self.history, self.count.round), self.history)
        return (self.winner, self.held, self.knocked_out) != (saved.winner, saved.held, saved.knocked_out)

    @cached_property
    def event(self) -> Event | None:
        """What Confirm saves, if the count is complete."""
        if self.winner is None or self.count.photos_pending or any(map(self.is_wanted, self.holders)):
            return None
        name = self.game.seating.name
        named = {name(holder): left for holder, left in self.held.items() if holder is not None}
        result = ResultFields(left=self.held.get(None, named))
        out = Event(Kind.OUT, player=name(self.winner), round=self.count.round, result=result)
        if self.round.rules.deck.hand_limit:
            out = out.with_result(knocked_out=tuple(map(name, self.knocked_out)))
        if not self.round.score:
            return out
        given = {key: value for key, value in out.to_json().items() if key in ("player", "left", "knocked_out")}
        return Event(Kind.CORRECT, amendment=AmendmentFields(target=self.round.score.event, changes=given))

    @property
    def seal(self) -> str:
        """Differs whenever Confirm would save something else."""
        points = [scoring.worth(self.round.rules, left) for left in self.held.values()]
        told = (
            self.count.basis,
            self.winner,
            self.held,
            points,
            self.knocked_out,
            self.round.players,
            self.round.pairs,
        )
        return hashlib.sha256(repr(told).encode()).hexdigest()[:16]

    @cached_property
    def _pile_states(self) -> list[Round]:
        return [state for state in self.round.pile.pile_states() if state.last_card] if self.round.pile else []

    @cached_property
    def last_card(self) -> Round | None:
        """The round as its last card left it. What landed since the count began, or in a jumble before, was thrown."""
        for state in self._pile_states:
            entry = self.history[state.last_play.event_number]
            in_time = (entry.written.under or entry.number) <= self.count.opened_after
            if in_time and not (entry.event and entry.event.evidence.gap):
                return state
        return None

    @property
    def last_card_is_certain(self) -> bool:
        latest = next(
            (state for state in self._pile_states if state.last_play.event_number <= self.count.opened_after), None
        )
        return latest is self.last_card

    def expected(self, holder: Holder) -> int | None:
        """Return how many cards a heap should hold, if the round was followed to this winner's last card."""
        last, winner = self.last_card, self.winner
        if not (self.round.rules.turns and last and self.last_card_is_certain) or winner is None:
            return None
        losers = [player for player in self.losers if player not in self.knocked_out]
        counts = [last.known_count(player) for player in (losers if holder is None else [holder])]
        return None if last.known_count(winner) != 0 or None in counts else sum(filter(None, counts))

    @property
    def pile(self) -> PileCards:
        """What the pile on the table holds. While a past round is counted, that is the present round's."""
        if self.count.round != self.game.round_number:
            states = self.game.round.pile_states() if self.game.round else ()
            return PileCards(tuple(str(state.top or state.last_card) for state in states))
        names = tuple(str(state.top or state.last_card) for state in self._pile_states)
        depth = next((depth for depth, state in enumerate(self._pile_states) if state is self.last_card), len(names))
        return PileCards(names[depth:], names[:depth])
