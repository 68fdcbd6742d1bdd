"""The backup file that "Export everything" writes. It is a zip of these members:

    games/N.jsonl         the record of game N
    decks/N/M.jpg         lesson M of taught deck N
    pictures/NAME.jpg     the camera's picture of a played card
    misreads/NAME.jpg     a picture of a card that the family corrected
    uno.json              the manifest: the format, the number of games, the current game, the players and the decks

Games, decks and lessons are numbered from 1. The file is written as a stream, so an export needs no room on the disk.
A file that comes in is not trusted: its sizes, manifest and checksums are all checked before anything is stored, and
only names that match a strict pattern are taken from it.
"""

import json
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import IO, NamedTuple
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from ..game.cards import RecordError
from ..game.decks import DECKS
from ..game.events import Json
from ..game.parsing import parse_event
from ..language import say
from ..league.roster import Roster
from .decks import DeckWithLessons, StoredLesson, TaughtDeck, parse_deck_name

FORMAT = 1
MANIFEST = "uno.json"
ZIP_SIGNATURE = b"PK"

MAX_BYTES = 1024**3
MAX_UNPACKED_BYTES = 4 * 1024**3
MAX_PART_BYTES = 32 * 1024**2  # of one member, unpacked
MAX_GAMES = 50_000
MAX_PREFERENCE = 10**9  # of a deck; SQLite cannot hold every number that JSON can

PICTURE_MEMBER = re.compile(r"pictures/[0-9a-f]{32}\.jpg|misreads/[0-9a-f]{32}_[a-z0-9-]{1,40}\.jpg")
DECK_IDENTITY = re.compile("[0-9a-f]{16}")
CARD_BACK = "back"  # a lesson may show this, and not a face

# What `zipfile` and `json` raise on damaged input.
READ_ERRORS = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, LookupError, ValueError)

GameRecord = tuple[bytes, bool]  # a game's record, and whether it is the current game
Picture = tuple[str, str, bytes]  # its album, its name and its JPEG


def _game_member(game_number: int) -> str:
    return f"games/{game_number}.jsonl"


def _lesson_member(deck_number: int, lesson_number: int) -> str:
    return f"decks/{deck_number}/{lesson_number}.jpg"


# Writing


class _ChunkBuffer:
    """A write-only file that collects what `ZipFile` writes, so that it can be sent on at once."""

    def __init__(self) -> None:
        self._chunks: list[bytes] = []

    def write(self, chunk: bytes, /) -> int:
        self._chunks.append(chunk)
        return len(chunk)

    def flush(self) -> None:
        """Do nothing. `ZipFile` needs the method."""

    def close(self) -> None:
        """Do nothing. `ZipFile` needs the method."""

    def drain(self) -> bytes:
        """Return what has been written since the last call."""
        content = b"".join(self._chunks)
        self._chunks.clear()
        return content


def write_backup(
    roster: Roster, games: Iterable[GameRecord], decks: Iterable[DeckWithLessons], pictures: Iterable[Picture]
) -> Iterator[bytes]:
    """Yield a backup file, one member at a time."""
    buffer = _ChunkBuffer()
    with ZipFile(buffer, "w") as archive:
        for name, content in _members(roster, games, decks, pictures):
            is_compressed_already = name.endswith(".jpg")
            archive.writestr(name, content, ZIP_STORED if is_compressed_already else ZIP_DEFLATED)
            yield buffer.drain()
    yield buffer.drain()  # closing the archive has written its directory


def _members(
    roster: Roster, games: Iterable[GameRecord], decks: Iterable[DeckWithLessons], pictures: Iterable[Picture]
) -> Iterator[tuple[str, bytes]]:
    """Yield each member's name and content. The manifest comes last, since only then is it known what was written."""
    game_count = 0
    current = None
    for record, is_current in games:
        game_count += 1
        if is_current:
            current = game_count
        yield _game_member(game_count), record

    deck_list = []
    for deck_number, (deck, lessons) in enumerate(decks, 1):
        deck_list.append(_deck_to_json(deck, lessons))
        for lesson_number, lesson in enumerate(lessons, 1):
            yield _lesson_member(deck_number, lesson_number), lesson.jpeg

    for album, name, jpeg in pictures:
        yield f"{album}/{name}.jpg", jpeg

    players = roster.to_json()
    manifest = {"format": FORMAT, "games": game_count, "current": current, "players": players, "decks": deck_list}
    yield MANIFEST, json.dumps(manifest, ensure_ascii=False, indent=1).encode()


def _deck_to_json(deck: TaughtDeck, lessons: list[StoredLesson]) -> Json:
    return {
        "name": deck.name,
        "edition": deck.edition,
        "on_standard": deck.on_standard,
        "identity": deck.identity,
        "complete": deck.complete,
        "lessons": [lesson.face for lesson in lessons],
        "cut_well": [lesson.is_cut_well for lesson in lessons],
        "special": {"name": deck.special_name, "text": deck.special_text},
        "preference": deck.preference,
    }


# Reading


class ListedDeck(NamedTuple):
    """A deck as the manifest lists it."""

    deck: TaughtDeck  # here its `faces` has one item for each lesson, in order
    cut_well: list[bool | None]  # for each lesson, as `StoredLesson` has it


@dataclass(frozen=True)
class BackupFile:
    """A backup file whose manifest has been read. Its other members are read when they are asked for."""

    archive: ZipFile
    roster: Roster
    game_count: int  # how many it holds
    current: int | None  # the number of the game that was being played
    decks: tuple[ListedDeck, ...]

    def game(self, number: int) -> bytes:
        """Return a game's record."""
        return _read_member(self.archive, _game_member(number))

    def lessons(self) -> Iterator[DeckWithLessons]:
        """Yield each deck with its lessons. Notes are not backed up, since the card reader can make them again."""
        for deck_number, (deck, cut_well) in enumerate(self.decks, 1):
            lessons = []
            for lesson_number, (face, is_cut_well) in enumerate(zip(deck.faces, cut_well, strict=True), 1):
                jpeg = _read_member(self.archive, _lesson_member(deck_number, lesson_number))
                lessons.append(StoredLesson(face, jpeg, notes=b"", is_cut_well=is_cut_well))
            yield deck, lessons

    def pictures(self) -> Iterator[Picture]:
        for member in self.archive.namelist():
            if PICTURE_MEMBER.fullmatch(member):
                album, name = member.removesuffix(".jpg").split("/")
                yield album, name, _read_member(self.archive, member)


def open_backup(file: IO[bytes]) -> BackupFile:
    """Check a backup file from end to end, and return it. Raises `RecordError` if it cannot be imported."""
    file.seek(0)
    if file.read(len(ZIP_SIGNATURE)) != ZIP_SIGNATURE:
        raise _not_a_backup_error()
    try:
        return _check_archive(ZipFile(file))
    except RecordError:  # it is a ValueError too, but has a message of its own
        raise
    except READ_ERRORS:
        raise _damaged_error() from None


def _check_archive(archive: ZipFile) -> BackupFile:
    if MANIFEST not in archive.namelist():
        raise _not_a_backup_error()
    _check_sizes_and_compression(archive)
    backup = _read_manifest(archive)
    has_every_member = _required_members(backup) <= set(archive.namelist())
    if not has_every_member or archive.testzip() is not None:  # `testzip` names the first member with a bad checksum
        raise _damaged_error()
    return backup


def _check_sizes_and_compression(archive: ZipFile) -> None:
    sizes = [member.file_size for member in archive.infolist()]
    if max(sizes) > MAX_PART_BYTES or sum(sizes) > MAX_UNPACKED_BYTES:
        raise RecordError(say("That is too large."))
    if any(member.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for member in archive.infolist()):
        raise _damaged_error()


def _read_manifest(archive: ZipFile) -> BackupFile:
    match json.loads(_read_member(archive, MANIFEST)):
        case {"format": int(version)} if version > FORMAT:
            raise _too_new_error()
        case {"games": int(games)} if games > MAX_GAMES:
            raise RecordError(say("a file may hold {most:,} games at most", most=MAX_GAMES))
        case {"games": int(games), "current": int() | None as current, "players": players, "decks": list(decks)}:
            current_is_valid = current is None or 1 <= current <= games
            if games >= 0 and current_is_valid:
                roster = Roster.from_json(players)
                return BackupFile(archive, roster, games, current, tuple(map(_deck_from_json, decks)))
    raise _damaged_error()


def _deck_from_json(stored: object) -> ListedDeck:
    match stored:
        case {
            "name": str(name),
            "edition": str(edition),
            "on_standard": bool(on_standard),
            "identity": str(identity),
            "complete": bool(complete),
            "lessons": list(faces),
            **other_keys,
        } if DECK_IDENTITY.fullmatch(identity):
            if edition not in DECKS:
                raise _too_new_error()
            valid_faces = {CARD_BACK, *map(str, DECKS[edition].accepted_cards)}
            if all(isinstance(face, str) and face in valid_faces for face in faces):
                deck = TaughtDeck(parse_deck_name(name), edition, on_standard, tuple(faces), identity)
                return _with_optional_keys(replace(deck, complete=complete), other_keys)
    raise _damaged_error()


def _with_optional_keys(deck: TaughtDeck, given: dict[object, object]) -> ListedDeck:
    """An export of 0.2.0 has none of these keys, and its lessons have not been checked."""
    defaults = {"cut_well": [None] * len(deck.faces), "special": {"name": "", "text": ""}, "preference": 1}
    match defaults | given:
        case {
            "cut_well": list(checks),
            "special": {"name": str(name), "text": str(text)},
            "preference": int(preference),
        }:
            checks_fit = len(checks) == len(deck.faces) and all(isinstance(check, bool | None) for check in checks)
            parse_event({"event": "change", "special": {"name": name, "text": text}})  # a game must accept them
            if checks_fit and 0 <= preference <= MAX_PREFERENCE:
                return ListedDeck(replace(deck, special_name=name, special_text=text, preference=preference), checks)
    raise _damaged_error()


def _required_members(backup: BackupFile) -> set[str]:
    members = {_game_member(number) for number in range(1, backup.game_count + 1)}
    for deck_number, (deck, _) in enumerate(backup.decks, 1):
        members.update(_lesson_member(deck_number, number) for number in range(1, len(deck.faces) + 1))
    return members


def _read_member(archive: ZipFile, name: str) -> bytes:
    with archive.open(name) as member:
        return member.read(MAX_PART_BYTES)


def _not_a_backup_error() -> RecordError:
    return RecordError(say("that file was not made by Export everything"))


def _damaged_error() -> RecordError:
    return RecordError(say("that file is damaged or incomplete, so nothing was imported; export it again"))


def _too_new_error() -> RecordError:
    return RecordError(say("it was written by a newer uno; update uno"))
