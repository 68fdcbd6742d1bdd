"""Acts out a whole clip: its rounds, move by move, and what happens between them."""

from collections.abc import Sequence
from dataclasses import replace

from ..arm_path import outward
from . import dealing, endings, turns
from .game import SYMBOL, DrawMove, GameMove, PlayMove, RoundScript, with_mistakes
from .holding import OpenRow, hands_for
from .interruptions import Interruptions
from .layout import bearing_of
from .stacking import stacked_round
from .table import CHILD, FamilyTable

PAUSE_S = (0.3, 1.3)  # between one move's hand leaving the pile and the next one's setting out
STRAIGHT_SHARE = 0.6  # of the drawn cards that are played at once, which never join the hand
FIDGET_SHARE = 0.15  # of the moves, during which a given player shifts their cards
PLAYS_MISSED = 5  # A clip that begins late has missed about this many.


class ActedRounds:
    """Plans all the household's rounds on the table. They follow `scripts`, or else are played from stacked packs."""

    def __init__(self, table: FamilyTable, scripts: Sequence[RoundScript] = ()) -> None:
        self.table = table
        self.rng = table.rng
        self.household = table.household
        self.scripts = scripts
        self.hands = hands_for(table)
        table.prop_outlines += [hand.room for hand in self.hands if isinstance(hand, OpenRow)]
        self.interruptions = Interruptions(table)
        # Each of these says in which rounds something happens.
        rounds = range(self.household.rounds)
        self.wrong_cards = self.rng.choices(rounds, k=self.household.wrong_cards)
        self.cards_out_of_turn = self.rng.choices(rounds, k=self.household.cards_out_of_turn)
        self.ends_on_penalty = self.rng.choice(rounds) if len(rounds) > 1 else None

    def act(self) -> None:
        table, household = self.table, self.household
        dealer = table.order[-1]
        for number in range(household.rounds):
            script = self._script(number, dealer)
            self._play(self._begin(number, script))
            self._end(script)
            dealer = table.clockwise_from(script.dealer)[0]
            if household.ending:
                dealing.sweep(table, dealer)
                table.wait(2, 3)
            if household.changes_places and number + 1 < household.rounds:
                self._change_places(dealer)
        if household.ending:  # The next first card shows that the last round is over.
            self._begin(household.rounds, stacked_round(self.rng, table.order, dealer, household.wishes))
        if household.snacks:
            self.interruptions.show_top_cards_on_tablet()
        table.t += 3

    def _script(self, number: int, dealer: int) -> RoundScript:
        if self.scripts:
            return self.scripts[number]
        loser = CHILD if self.household.open_hand else None
        wishes = replace(self.household.wishes, penalty_last=number == self.ends_on_penalty, loser=loser)
        script = stacked_round(self.rng, self.table.order, dealer, wishes)
        return with_mistakes(self.rng, script, self.wrong_cards.count(number), self.cards_out_of_turn.count(number))

    def _begin(self, number: int, script: RoundScript) -> Sequence[GameMove]:
        """Bring the round to its first card, or to where watching begins. Return the moves that are still to come."""
        table, household = self.table, self.household
        if number > 0:
            dealing.deal(table, script, in_view=number % 2 == 1 and number < household.rounds)
        elif household.deals_first_round:
            table.wait(1, 1.5)
            dealing.deal(table, script, in_view=True)
        else:
            dealing.lay_draw_pile(table)
            table.wait(0.5, 1.5)
        if not household.begins_late:
            dealing.start(table, self.hands, script)
            return script.moves
        plays = script.plays
        # `uno watch` takes the first card that it sees for seat 0's. A number leaves no penalty pending.
        could_be_last = [at for at, move in enumerate(plays) if move.seat == 0 and SYMBOL[move.card].isdigit()]
        missed = 1 + min(could_be_last, key=lambda at: abs(at - PLAYS_MISSED))
        dealing.lay_old_pile(table, script.first, plays[:missed])
        last_missed = next(at for at, move in enumerate(script.moves) if move is plays[missed - 1])
        return script.moves[last_missed + 1 :]

    def _play(self, moves: Sequence[GameMove]) -> None:
        table = self.table
        names = self.household.interruptions
        interruptions = {len(moves) * (i + 1) // (len(names) + 1): name for i, name in enumerate(names)}
        straight = {at for at, move in enumerate(moves) if self._goes_straight(move)}
        for at, move in enumerate(moves):
            if at in interruptions:
                table.wait(*PAUSE_S)
                getattr(self.interruptions, interruptions[at])()
            if at + 1 in straight:  # This draw is acted out together with its play.
                continue
            table.wait(*PAUSE_S)
            for hand in self.hands:
                if hand.seat != move.seat and self.rng.random() < FIDGET_SHARE:
                    hand.fidget()
            if isinstance(move, DrawMove):
                turns.draw(table, self.hands[move.seat], move)
                continue
            if at in straight:
                turns.draw_and_play(table, move)
            else:
                turns.play(table, self.hands[move.seat], move)
            away_from_draw_pile = outward(bearing_of(table.pile_centre - table.draw_place.point))
            table.pile_centre = table.pile_centre + away_from_draw_pile * self.household.drift_mm

    def _goes_straight(self, move: GameMove) -> bool:
        is_childs = move.seat == CHILD and (self.household.toddler or self.household.open_hand)
        return isinstance(move, PlayMove) and move.just_drawn and not is_childs and self.rng.random() < STRAIGHT_SHARE

    def _end(self, script: RoundScript) -> None:
        table, ending = self.table, self.household.ending
        out_at = next(event["clear"] for event in reversed(table.events) if event["event"] == "play")
        leftovers = endings.show_leftovers(table, self.hands, script, ending) if ending else {}
        table.record("out", out_at, seat=script.winner, **leftovers)

    def _change_places(self, dealer: int) -> None:
        """Let two players other than the next dealer change places, out of view."""
        table = self.table
        one, other = self.rng.sample(table.clockwise_from(dealer)[:-1], 2)
        table.seats[one], table.seats[other] = table.seats[other], table.seats[one]
        table.order = [{one: other, other: one}.get(seat, seat) for seat in table.order]
        table.record("swap", table.t, seats=list(table.seats), order=list(table.order))
        table.wait(2, 4)
