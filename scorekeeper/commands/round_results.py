"""What `uno watch --players` reports when a round is over. It stands in for the family that taps Confirm."""

from dataclasses import dataclass

from ..camera.game_record import MemoryRecord
from ..camera.round_end import RoundStage, likely_winner
from ..counting import offers
from ..counting.count import Count
from ..counting.summary import CountSummary
from ..game import scoring
from ..game.cards import Card
from ..game.history import Entry
from ..game.round import Round
from ..game.state import Game
from ..views import counts


@dataclass(frozen=True)
class RoundResult:
    """What Confirm would have saved."""

    player: str | None
    hands: dict[str, int | None]  # as the last card left them, with None for any that is in doubt
    cards: list[str]
    points: int
    sure: bool  # the screen would have shown no question and no warning
    questions: list[str]
    entry: Entry | None  # that scored the round, if it was sure


def known_hands(game: Game, round_: Round) -> dict[str, int | None]:
    return {game.seating.name(player): round_.known_count(player) for player in round_.active_players(game.seating)}


class RoundReporter:
    def __init__(self, record: MemoryRecord) -> None:
        self._record = record
        self._last_reported = 0

    def finished_round(self, stage: RoundStage, *, video_has_ended: bool = False) -> RoundResult | None:
        """Return the result of a round whose leftovers have just been swept up, or after which the next has begun."""
        game, number = self._record.history.entries[-1].game, self._last_reported + 1
        count = self._record.counts.get(number)
        is_over = number < game.round_number or (count and (video_has_ended or stage is RoundStage.CLEARING_UP))
        if not (is_over and game.rules.follows_turns):
            return None
        self._last_reported = number
        return self._confirm_if_sure(count or self._count_that_nobody_opened(number))

    def _count_that_nobody_opened(self, number: int) -> Count:
        history = self._record.history
        game = history.entries[-1].game
        last_card = offers.find_last_card(game, scoring.round_as_ended(game, number).final_state)
        winner = likely_winner(game, last_card) if last_card else None
        return Count(number, len(history.entries), winner=winner, asking=True)

    def _confirm_if_sure(self, count: Count) -> RoundResult:
        summary = CountSummary(count, self._record.history)
        shown = counts.view(count, self._record.history)
        items = summary.items_in(count.parts)
        entry = None
        if shown["sure"] and summary.event:
            entry = self._record.add(summary.event)
            self._record.update_counts({count.round: None})
        return RoundResult(
            player=None if summary.winner is None else summary.game.seating.name(summary.winner),
            hands=known_hands(summary.game, summary.final_state) if summary.final_state else {},
            cards=[item.name for item in items if isinstance(item, Card)],
            points=scoring.add_up_leftovers(summary.round.rules, items),
            sure=entry is not None,
            questions=[heap["question"] for heap in shown["heaps"] if heap["question"]],
            entry=entry,
        )
