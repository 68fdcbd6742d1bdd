"""The one file that holds everything: a zip of a list of contents, each game's record, and pictures."""

import json
import re
import zlib
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import IO
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from ..game.cards import RecordError
from ..game.decks import DECKS
from ..language import say
from ..league.roster import Roster
from .decks import StoredLesson, TaughtDeck, deck_name

FORMAT = 1
CONTENTS = "uno.json"
MAX_BYTES, MAX_UNPACKED_BYTES, MAX_PART_BYTES = 1 << 30, 4 << 30, 32 << 20
MAX_GAMES = 50_000
PICTURE = re.compile(r"(pictures)/([0-9a-f]{32})\.jpg|(misreads)/([0-9a-f]{32}_[a-z0-9-]{1,40})\.jpg")
BACK = "back"
UNREADABLE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, LookupError, ValueError)

Lessons = tuple[TaughtDeck, list[StoredLesson]]
Picture = tuple[str, str, bytes]  # its album, its name and its JPEG


class _Pipe:
    """Takes what a zip writes, so that it can be sent on at once and a full disk stops no export."""

    def __init__(self) -> None:
        self._pieces: list[bytes] = []

    def write(self, piece: bytes, /) -> int:
        self._pieces.append(piece)
        return len(piece)

    def flush(self) -> None:
        """It is emptied by `taken`."""

    def close(self) -> None:
        """It holds nothing open."""

    def taken(self) -> bytes:
        pieces, self._pieces = self._pieces, []
        return b"".join(pieces)


def _parts(
    roster: Roster, games: Iterable[tuple[bytes, bool]], decks: Iterable[Lessons], pictures: Iterable[Picture]
) -> Iterator[tuple[str, bytes]]:
    count, current, listed = 0, None, []
    for count, (record, is_current) in enumerate(games, 1):
        current = count if is_current else current
        yield f"games/{count}.jsonl", record
    for number, (deck, lessons) in enumerate(decks, 1):
        listed.append({
            "name": deck.name, "edition": deck.edition, "on_standard": deck.on_standard, "identity": deck.identity,
            "complete": deck.complete, "lessons": [lesson.face for lesson in lessons],
        })  # fmt: skip
        yield from ((f"decks/{number}/{place}.jpg", lesson.jpeg) for place, lesson in enumerate(lessons, 1))
    yield from ((f"{album}/{name}.jpg", jpeg) for album, name, jpeg in pictures)
    contents = {"format": FORMAT, "games": count, "current": current, "players": roster.to_json(), "decks": listed}
    yield CONTENTS, json.dumps(contents, ensure_ascii=False, indent=1).encode()


def written(
    roster: Roster, games: Iterable[tuple[bytes, bool]], decks: Iterable[Lessons], pictures: Iterable[Picture]
) -> Iterator[bytes]:
    """Yield the file, piece by piece. Each of `games` is a record, and whether it is the one in hand."""
    pipe = _Pipe()
    with ZipFile(pipe, "w") as packed:
        for name, content in _parts(roster, games, decks, pictures):
            packed.writestr(name, content, ZIP_STORED if name.endswith(".jpg") else ZIP_DEFLATED)
            yield pipe.taken()
    yield pipe.taken()


def _damaged() -> RecordError:
    return RecordError(say("that file is damaged or incomplete, so nothing was imported; export it again"))


def _too_new() -> RecordError:
    return RecordError(say("it was written by a newer uno; update uno"))


def _deck(given: object) -> TaughtDeck:
    """Its `faces` are those of its lessons, in order."""
    match given:
        case {
            "name": str(name), "edition": str(edition), "on_standard": bool(on_standard), "identity": str(identity),
            "complete": bool(complete), "lessons": list(faces),
        } if re.fullmatch("[0-9a-f]{16}", identity):  # fmt: skip
            if edition not in DECKS:
                raise _too_new()
            possible = {BACK, *map(str, DECKS[edition].stocks)}
            if all(isinstance(face, str) and face in possible for face in faces):
                return TaughtDeck(deck_name(name), edition, on_standard, tuple(faces), identity, complete=complete)
    raise _damaged()


@dataclass(frozen=True)
class BackupFile:
    """A file that has been checked from end to end. No name in it is ever used as a path."""

    packed: ZipFile
    roster: Roster
    games: int
    current: int | None
    decks: tuple[TaughtDeck, ...]

    def game(self, number: int) -> bytes:
        return _part(self.packed, f"games/{number}.jsonl")

    def lessons(self) -> Iterator[Lessons]:
        for number, deck in enumerate(self.decks, 1):
            faces = enumerate(deck.faces, 1)
            yield (
                deck,
                [StoredLesson(face, _part(self.packed, f"decks/{number}/{place}.jpg"), b"") for place, face in faces],
            )

    def pictures(self) -> Iterator[Picture]:
        for path in self.packed.namelist():
            if named := PICTURE.fullmatch(path):
                album, name = filter(None, named.groups())
                yield album, name, _part(self.packed, path)


def _part(packed: ZipFile, name: str) -> bytes:
    with packed.open(name) as part:
        return part.read(MAX_PART_BYTES)


def _within_limits(packed: ZipFile) -> None:
    sizes = [part.file_size for part in packed.infolist()]
    if max(sizes) > MAX_PART_BYTES or sum(sizes) > MAX_UNPACKED_BYTES:
        raise RecordError(say("That is too large."))
    if any(part.compress_type not in (ZIP_STORED, ZIP_DEFLATED) for part in packed.infolist()):
        raise _damaged()


def _contents(packed: ZipFile) -> BackupFile:
    match json.loads(_part(packed, CONTENTS)):
        case {"format": int(written_in)} if written_in > FORMAT:
            raise _too_new()
        case {"games": int(games)} if games > MAX_GAMES:
            raise RecordError(say("a file may hold {most:,} games at most", most=MAX_GAMES))
        case {"games": int(games), "current": int() | None as current, "players": players, "decks": list(decks)}:
            if games >= 0 and (current is None or 0 < current <= games):
                return BackupFile(packed, Roster.from_json(players), games, current, tuple(map(_deck, decks)))
    raise _damaged()


def _is_whole(found: BackupFile) -> bool:
    lessons = (
        f"decks/{number}/{place}.jpg"
        for number, deck in enumerate(found.decks, 1)
        for place in range(1, len(deck.faces) + 1)
    )
    needed = {*lessons, *(f"games/{number}.jsonl" for number in range(1, found.games + 1))}
    return needed <= set(found.packed.namelist()) and found.packed.testzip() is None


def opened(file: IO[bytes]) -> BackupFile:
    """Every checksum is tried first, so that damage is refused before anything is stored."""
    file.seek(0)
    foreign = RecordError(say("that file was not made by Export everything"))
    if file.read(2) != b"PK":
        raise foreign
    try:
        packed = ZipFile(file)
        if CONTENTS not in packed.namelist():
            raise foreign
        _within_limits(packed)
        if _is_whole(found := _contents(packed)):
            return found
    except RecordError:
        raise
    except UNREADABLE:
        raise _damaged() from None
    raise _damaged()
