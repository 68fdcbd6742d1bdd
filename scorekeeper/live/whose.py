"""Whose card, or whose draw: the bearing of the arm, weighed with whose turn it is."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

from vision.following.sighting import Draw

from ..game.cards import Card
from ..game.round import Round
from ..game.state import Game
from ..game.turns import candidates
from .seats import Seats, between

SURE, BEYOND_DOUBT = 0.8, 0.95  # for naming a player, and for calling one out of turn
FAR_LIKELIER = 10.0
OTHER_SIDE_DEGREES = 55.0
DRAW_BLUR_DEGREES = 22.0  # the draw pile lies to one side, so arms come to it from other bearings

# The odds of each thing, against the player in turn doing the obvious.
ALLOWED = 0.5  # playing the card just drawn, stacking, or jumping in
ANYONE, PERHAPS_ANYONE = 0.15, 0.04  # when the turn is not known, and when it is only not certain
FORGETFUL = 0.06  # playing though skipped, or as if a Reverse had not been
ABSENT_MINDED = 0.008  # any other card out of turn
UNSEEN_DRAW, DRAW_OUT_OF_VIEW = 0.03, 0.3
PENALTY, REST_OF_PENALTY, BEFORE_PENALTY = 1.0, 0.1, 0.2


@dataclass(frozen=True)
class Whose:
    odds: Mapping[int, float]  # by player, adding up to 1
    passed: tuple[int, ...] = ()  # those whose turns came before the likeliest player's
    mistaken: bool = False  # it is likelier that the card is out of turn than that they all drew
    out_of_turn: bool = False  # and that is beyond doubt
    fit: float = 0  # the chance of the bearing, by the degree

    @property
    def player(self) -> int:
        return max(self.odds, key=self.odds.__getitem__)

    @property
    def sure(self) -> bool:
        return self.odds[self.player] >= SURE and (self.out_of_turn or not self.mistaken)

    def or_else(self, other: "Whose", odds: float) -> "Whose":
        """Return this, allowing for another account of the seats that has those odds against it."""
        mixed = {
            player: (chance + odds * other.odds.get(player, 0)) / (1 + odds) for player, chance in self.odds.items()
        }
        return (
            replace(self, odds=mixed, out_of_turn=False) if max(mixed, key=mixed.__getitem__) == self.player else self
        )

    @property
    def possible(self) -> list[int]:
        return [player for player, chance in self.odds.items() if chance > (1 - SURE) / 2]


def _weighed(odds: Mapping[int, float]) -> Whose:
    return Whose({player: chance / sum(odds.values()) for player, chance in odds.items()}, fit=sum(odds.values()))


def _before(game: Game, round_: Round, player: int) -> tuple[int, ...]:
    seats = [round_.whose_turn(game.seating)]
    while seats[-1] != player and len(seats) <= len(round_.hands):
        seats.append(round_.after(game.seating, seats[-1]))
    return tuple(seats[:-1])


def _forgetful(game: Game, round_: Round) -> int | None:
    if round_.skipped is not None or round_.drew is not None or round_.player is None:
        return round_.skipped
    reversed_ = round_.top and round_.top.symbol == "reverse"
    return game.seating.after(round_.player, -round_.direction, round_.ring(game.seating)) if reversed_ else None


def whose_card(
    game: Game, round_: Round, seats: Seats, card: Card, bearing: float | None, draws: Sequence[float], unsettled: bool
) -> Whose:
    """`draws` are the odds of a first, a second and each further draw that is not written down, the last repeating."""
    ring, turn = round_.ring(game.seating), round_.whose_turn(game.seating)
    allowed = candidates(replace(round_, turn_in_doubt=False), game.rules, game.seating, card)

    def by_draws(player: int) -> float:
        odds = 1.0
        for place, _ in enumerate(_before(game, round_, player)):
            odds *= draws[min(place, len(draws) - 1)]
        return odds

    def by_mistake(player: int) -> float:
        return FORGETFUL if player == _forgetful(game, round_) else ABSENT_MINDED

    def prior(player: int) -> float:
        if player == turn:
            return 1
        lost = round_.gap or not (round_.sure and round_.led)
        anyone = ANYONE if lost else PERHAPS_ANYONE * (unsettled or round_.turn_in_doubt)
        return max(ALLOWED * (player in allowed), anyone, by_draws(player) + by_mistake(player))

    whose = _weighed({player: prior(player) * seats.likelihood(player, ring, bearing) for player in ring})
    if (player := whose.player) in allowed or not round_.led:
        return whose
    certain = whose.odds[player] >= BEYOND_DOUBT and not (unsettled or round_.turn_in_doubt or round_.guess)
    out_of_turn = certain and by_mistake(player) > FAR_LIKELIER * by_draws(player)
    mistaken = by_mistake(player) > by_draws(player) and not round_.turn_in_doubt
    return replace(whose, passed=_before(game, round_, player), mistaken=mistaken, out_of_turn=out_of_turn)


def whose_first(game: Game, round_: Round, bearing: float | None, hints: Sequence[Draw]) -> Whose:
    """With no seat known, the first card is from whoever is in turn after those who drew from other sides."""
    player, apart = round_.whose_turn(game.seating), min(180 / len(round_.hands), OTHER_SIDE_DEGREES)
    drew = [hint.bearing for hint in hints if hint.chance >= 0.5 and hint.bearing is not None]
    others = sum(bearing is None or abs(between(bearing, one)) > max(apart, DRAW_BLUR_DEGREES) for one in drew)
    for _ in range(min(others - any(debt.pending for debt in round_.debts), len(round_.hands) - 1)):
        player = round_.after(game.seating, player)
    return Whose({player: 1}, _before(game, round_, player))


def whose_draw(game: Game, round_: Round, seats: Seats, draw: Draw) -> Whose:
    ring, turn = round_.ring(game.seating), round_.whose_turn(game.seating)
    pending = {debt.player for debt in round_.debts if debt.pending or debt.reminder}

    def prior(player: int) -> float:
        if player in pending:
            return PENALTY
        if player == turn:
            return BEFORE_PENALTY if pending else 1
        anyone = round_.turn_in_doubt or not round_.led
        return max(REST_OF_PENALTY * bool(round_.owed(player)), ANYONE * anyone, UNSEEN_DRAW)

    return _weighed({one: prior(one) * seats.likelihood(one, ring, draw.bearing, DRAW_BLUR_DEGREES) for one in ring})
