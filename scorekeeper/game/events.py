"""The events of a game record."""

import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, fields
from enum import StrEnum
from typing import Any

from .cards import Card
from .decks import USUAL
from .options import HouseRule, Scoring

MAX_NAME_CHARS = 40
MAX_NUMBER = 1_000_000_000
MAX_CARDS = 500  # in one hand or heap of leftovers
MAX_TEXT_CHARS = 200
MAX_TEXTS = 20  # the family's own rules, or their blank wilds
MAX_HAND_SIZE = 50
FORMAT = 2
UNTAUGHT = "none"  # as `taught`, which is otherwise the identity of a taught deck

Json = dict[str, Any]
Leftovers = int | tuple[Card | int, ...]  # points, or cards and perhaps more points


class Kind(StrEnum):
    GAME = "game"
    START = "start"
    PLAY = "play"
    TURN_UP = "turn-up"
    COLOR = "color"
    TAKE_BACK = "take-back"
    DRAW = "draw"
    HOLDS = "holds"
    CHALLENGE = "challenge"
    UNO = "uno"
    CATCH = "catch"
    OUT = "out"
    END = "end"
    NO_SCORE = "no-score"
    JOIN = "join"
    SIT_OUT = "sit-out"
    LEAVE = "leave"
    RENAME = "rename"
    SEATS = "seats"
    CHANGE = "change"
    ADJUST = "adjust"
    FINISH = "finish"
    NOTE = "note"
    CORRECT = "correct"
    UNDO = "undo"


@dataclass(frozen=True, slots=True)
class Event:
    """One line of a record. docs/record.md says what each key means."""

    event: Kind
    players: tuple[str, ...] = ()
    edition: str = USUAL.name
    rules: tuple[HouseRule, ...] | None = None
    scoring: Scoring = Scoring.WINNER
    target: int | None = None
    turns: bool | None = None
    hand_size: int | None = None
    uno_penalty: int | None = None
    own_rules: tuple[str, ...] | None = None
    blanks: tuple[str, ...] | None = None
    special: Mapping[str, str] | None = None
    taught: str | None = None
    card: Card | None = None
    color: str | None = None
    player: str | None = None
    points: Mapping[str, int] | int | None = None
    replaces: str | None = None
    under: int | None = None
    dealer: str | None = None
    swap: str | None = None
    camera: bool = False
    guess: bool | None = None
    doubts: tuple[str, ...] | None = None
    told: bool = False
    untaken: bool = False
    stacked: bool = True
    count: int | None = None
    sure: bool = True
    gap: bool = False
    allowed: bool = False
    hand: tuple[Card, ...] | None = None
    guilty: bool | None = None
    left: Mapping[str, Leftovers] | Leftovers | None = None
    knocked_out: tuple[str, ...] | None = None
    gains: Mapping[str, int] | None = None
    winners: tuple[str, ...] | None = None
    round: int | None = None
    score: int | None = None
    name: str | None = None
    of: int | None = None
    set: Json | None = None
    text: str | None = None
    picture: str | None = None
    worth: Mapping[str, int] | None = None
    format: int | None = None
    identity: str | None = None
    at: str | None = None
    id: str | None = None

    @property
    def is_a_guess(self) -> bool:
        """Records from before there was a `guess` say it with `camera`."""
        return self.camera if self.guess is None else self.guess

    def to_json(self) -> Json:
        return {key: _plain(value) for key, default in DEFAULTS.items() if (value := getattr(self, key)) != default}


DEFAULTS = {field.name: field.default for field in fields(Event)}


def _plain(value: Any) -> Any:
    if isinstance(value, Mapping):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, Card | StrEnum) else value


def name_key(name: str) -> str:
    """Return what two spellings of one name have in common."""
    return unicodedata.normalize("NFKC", name).casefold()
