"""Keeps the game's record in step with the best hypothesis.

A card is written as soon as it is seen, but later sightings can change who is thought to have played it, and who drew
before it. The record only ever grows, so this module remembers what it wrote and adds the difference: it undoes a draw
that did not happen, puts in a draw that was missed, and corrects a play's player and doubts.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from ..game.events import FROM_CAMERA, AmendmentFields, Event, Json, Kind
from ..game.history import Entry
from ..game.round_parts import NOBODY
from .beam import BEYOND_DOUBT, OPEN_ACTIONS, SURE, Beam
from .hypothesis import TAKE_BACK, ActionKind, Hypothesis, draw_event

Write = Callable[[Event], Entry]


def camera_correction(number: int, changes: Json) -> Event:
    """Return the camera's correction of one of its events. `camera` among the changes keeps a name from being told."""
    return Event(Kind.CORRECT, amendment=AmendmentFields(number, {"camera": True} | changes), evidence=FROM_CAMERA)


def camera_undo(number: int) -> Event:
    return Event(Kind.UNDO, amendment=AmendmentFields(target=number), evidence=FROM_CAMERA)


class WrittenDraw(NamedTuple):
    player: int
    event_number: int


@dataclass
class WrittenAction:
    """What the record says about one `PileAction`. A take-back has only its draws."""

    draws: list[WrittenDraw] = field(default_factory=list)
    play: Event | None = None  # the play as it was seen, with no player
    written_play: Event | None = None  # the play as it now stands in the record
    event_number: int | None = None  # the number of the play
    accused: int | None = None  # who was told at the time that they had played out of turn
    doubts: frozenset[int] = NOBODY  # the counts that came into doubt with this play, and still are in doubt

    def renumbered(self, numbers: Mapping[int, int]) -> "WrittenAction":
        draws = [WrittenDraw(draw.player, numbers[draw.event_number]) for draw in self.draws]
        return replace(self, draws=draws, event_number=self.event_number and numbers[self.event_number])


def _sync_draws(written: WrittenAction, players: Sequence[int], best: Hypothesis, write: Write) -> None:
    """Make the draws before an action those of these players, by rewriting them from the first difference on."""
    agreed = 0
    for draw, player in zip(written.draws, players, strict=False):
        if draw.player != player:
            break
        agreed += 1
    for draw in written.draws[agreed:]:
        write(camera_undo(draw.event_number))
    del written.draws[agreed:]
    for player in players[agreed:]:
        entry = write(draw_event(best.game.seating.name(player), under=written.event_number))
        written.draws.append(WrittenDraw(player, entry.number))


def _named_play(written: WrittenAction, beam: Beam, index: int) -> Event:
    """Return the play at this index of the actions, with the player and the doubts that the beam now gives it."""
    action = beam.best.actions[index]
    game = beam.best.game
    play = written.play
    assert play and action.player is not None
    player_is_sure = beam.probability(lambda hypothesis: hypothesis.actions[index].player == action.player) >= SURE
    # The referee accuses nobody on a guess. So a card that was not called out of turn at the time stays a guess.
    would_accuse_anew = action.kind is ActionKind.PLAY_OUT_OF_TURN and written.accused != action.player
    return replace(play, player=game.seating.name(action.player)).with_evidence(
        guess=play.evidence.guess or not player_is_sure or would_accuse_anew,
        doubts=tuple(game.names(action.doubts | written.doubts)),
        gap=play.evidence.gap or action.kind is ActionKind.PLAY_AFTER_MISSED_CARDS,
    )


def _sync_play(written: WrittenAction, beam: Beam, index: int, write: Write) -> None:
    """Correct a written play if the beam now says something else about it."""
    play = _named_play(written, beam, index)
    if play == written.written_play:
        return
    written.written_play = play
    if play.is_a_guess or beam.best.actions[index].player != written.accused:
        written.accused = None  # an alarm that has been withdrawn is not raised again
    changes = {
        "player": play.player,
        "guess": play.evidence.guess,
        "doubts": list(play.evidence.doubts or ()),
        "gap": play.evidence.gap,
    }
    assert written.event_number
    write(camera_correction(written.event_number, changes))


def _is_surely_out_of_turn(beam: Beam) -> bool:
    """Return whether it is beyond doubt both who played the last card and that it was not their turn."""
    player = beam.best.actions[-1].player

    def played_out_of_turn(hypothesis: Hypothesis) -> bool:
        action = hypothesis.actions[-1]
        return action.player == player and action.kind is ActionKind.PLAY_OUT_OF_TURN

    return beam.probability(played_out_of_turn) >= BEYOND_DOUBT


class RecordSync:
    """Serves one search. When the search starts again, a new one is made, and what this one wrote stands."""

    def __init__(self) -> None:
        self._written: list[WrittenAction] = []  # one for each of a hypothesis's `actions`
        self._next = WrittenAction()  # the draws so far before the action that is still to come

    def renumbered(self, numbers: Mapping[int, int]) -> "RecordSync":
        """Return a copy for a record that has these events under other numbers. Raise `KeyError` if it lacks one."""
        renumbered = RecordSync()
        renumbered._written = [written.renumbered(numbers) for written in self._written]
        renumbered._next = self._next.renumbered(numbers)
        return renumbered

    def write_draws(self, beam: Beam, write: Write) -> None:
        """Write new draws if they are sure. Otherwise they wait for the next card."""
        draws = beam.best.draws
        has_new_draws = len(draws) > len(self._next.draws)
        if has_new_draws and beam.probability(lambda hypothesis: hypothesis.draws == draws) >= SURE:
            self._correct_earlier_actions(beam, write)
            _sync_draws(self._next, draws, beam.best, write)

    def write_play(self, beam: Beam, play: Event, write: Write, *, may_accuse: bool) -> Entry:
        """Write the beam's last action, which is this play, after the draws that came before it."""
        action = beam.best.actions[-1]
        written = self._next
        self._correct_earlier_actions(beam, write)
        _sync_draws(written, action.draws_before, beam.best, write)

        written.play = play
        written.doubts = beam.doubtful_counts().difference(*(earlier.doubts for earlier in self._written))
        if may_accuse and _is_surely_out_of_turn(beam):
            written.accused = action.player
        written.written_play = _named_play(written, beam, len(self._written))
        entry = write(written.written_play)
        written.event_number = entry.number
        self._finish_action()
        return entry

    def write_take_back(self, beam: Beam, write: Write) -> None:
        """Write the beam's last action, which is a take-back, after the draws that came before it."""
        self._correct_earlier_actions(beam, write)
        _sync_draws(self._next, beam.best.actions[-1].draws_before, beam.best, write)
        write(TAKE_BACK)
        self._finish_action()

    def _finish_action(self) -> None:
        self._written.append(self._next)
        self._next = WrittenAction()

    def _correct_earlier_actions(self, beam: Beam, write: Write) -> None:
        doubtful_counts = beam.doubtful_counts()
        for index, written in enumerate(self._written):
            is_settled = index < len(self._written) - OPEN_ACTIONS
            a_doubt_has_cleared = not written.doubts <= doubtful_counts
            if is_settled and not a_doubt_has_cleared:
                continue
            written.doubts &= doubtful_counts
            _sync_draws(written, beam.best.actions[index].draws_before, beam.best, write)
            if written.play:
                _sync_play(written, beam, index, write)
