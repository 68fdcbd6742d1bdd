"""Decks that 0.2.0 stored or exported open whole, and their lessons are checked once.

Both files were written by that release, from drawn cards. "Neon" has the red 1, 2 and 3, and its red 2 was then
replaced by a picture that is cut askew. "Our DOS" has a red 2 and a Wild Number with no colour. Both are complete.
"""

import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from scorekeeper.errors import StorageError
from scorekeeper.storage.deck_schema import FORMAT
from scorekeeper.storage.decks import DeckStore
from scorekeeper.teaching.deck_loading import load_readers
from scorekeeper.teaching.lesson_checks import check_all
from support.harness import PLAYERS, jpeg, lesson_of, photo_of, rows, uno, until
from support.teaching_screen import NEON, TeachingScreen, photographed
from uno_scenes.film import filming
from uno_scenes.stage import Setting
from vision.reading.taught import cut_check

pytestmark = pytest.mark.slow

DATA = Path(__file__).parents[1] / "data"
EXPORT = (DATA / "everything-0.2.0.uno").read_bytes()
REQUEST = "One of my pictures does not show the whole card. Show me this card again: red 2."


@pytest.fixture
def data(tmp_path):
    (folder := tmp_path / "data").mkdir()
    shutil.copy(DATA / "decks-format-1.sqlite", folder / "decks.sqlite")
    return folder


def pictures_in(folder):
    with closing(sqlite3.connect(folder / "decks.sqlite")) as db:
        return db.execute("SELECT face, jpeg FROM lessons ORDER BY jpeg").fetchall()


def import_everything(server, export):
    assert server.post("/api/everything", data=export).status_code == 202
    until(lambda: not server.state["moving"]["running"])


def listed(server):
    return {deck["name"]: deck for deck in server.get("/api/decks").json()["decks"]}


def test_each_lesson_is_checked_once_and_a_bad_one_is_kept_but_not_read_by(data, monkeypatch):
    before, checked, is_cut_well = pictures_in(data), [], cut_check.is_cut_well
    monkeypatch.setattr(cut_check, "is_cut_well", lambda *given: checked.append(1) or is_cut_well(*given))
    deck, readers = load_readers(DeckStore(data), "Neon")
    check_all(DeckStore(data))
    check_all(DeckStore(data))
    assert (len(checked), pictures_in(data)) == (6, before)
    assert (deck.badly_cut, deck.complete) == (("red-2",), True)
    assert [lesson.face for lesson in readers.lessons] == list(deck.faces) == ["red-1", "red-3"]


def test_a_damaged_picture_is_asked_for_again(data):
    with closing(sqlite3.connect(data / "decks.sqlite")) as db, db:
        db.execute("UPDATE lessons SET jpeg = x'00' WHERE face = 'red-3'")
    assert load_readers(DeckStore(data), "Neon")[0].badly_cut == ("red-2", "red-3")


def test_a_later_format_is_refused_and_left_alone(data):
    with closing(sqlite3.connect(data / "decks.sqlite")) as db:
        db.execute(f"PRAGMA user_version = {FORMAT + 1}")
    before = (data / "decks.sqlite").read_bytes()
    with pytest.raises(StorageError, match="later release"):
        DeckStore(data).decks()
    assert (data / "decks.sqlite").read_bytes() == before


def test_the_commands_say_which_cards_to_teach_again(data, tmp_path):
    why = "teach these again, because their pictures do not show the whole card: red-2"
    assert uno("decks", "--data-dir", data).stdout == f"Neon (classic): 2 taught; {why}\nOur DOS (dos): 3 taught\n"
    assert rows(uno("decks", "--data-dir", data, "--json").stdout)[0] == {
        "name": "Neon", "edition": "classic", "faces": ["red-1", "red-3"], "on_standard": False,
        "show_again": ["red-2"],
    }  # fmt: skip
    (photo := tmp_path / "red-2.jpg").write_bytes(jpeg(photo_of(["red-2"], deck=NEON)))
    with filming(clip := tmp_path / "table.avi", Setting(size=(320, 180))) as film:
        film.wait(0.2)
    for command in (("scan", photo), ("watch", clip)):
        done = uno(*command, "--deck", "Neon", "--data-dir", data, "--json")
        assert (done.returncode, done.stderr) == (0, f'uno: "Neon": {why}\n')
    assert uno("learn", "Neon", photo, "--data-dir", data).returncode == 0
    assert (len(pictures_in(data)), why in uno("decks", "--data-dir", data).stdout) == (6, False)


def test_the_table_asks_for_a_badly_cut_card_and_is_sure_again_once_it_is_shown(data, serve, stage):
    server = serve(camera=stage.url)
    deck = TeachingScreen(server)
    deck.id = listed(server)["Neon"]["id"]
    deck.path = f"/api/decks/{deck.id}"
    server.send("game", players=PLAYERS, taught=deck.id)
    until(lambda: server.state["camera"]["advice"] == REQUEST)
    assert (deck.view["asked"], deck.view["missing"], deck.view["why_again"]) == (["red-2"], ["red-2"], REQUEST)
    assert photographed(server, ["red-1"], NEON) == [("red-1", False)]

    assert deck.show(lesson_of(["red-2"], NEON)) == ["red-2"]
    deck.tap("keep")
    server.send("game", players=PLAYERS, taught=deck.id)
    assert (deck.view["asked"], len(pictures_in(data))) == ([], 6)
    assert photographed(server, ["red-1", "red-2"], NEON) == [("red-1", True), ("red-2", True)]


def test_an_export_is_imported_whole_and_checked_and_its_bad_lesson_is_exported_again(serve, tmp_path):
    server, other = serve(), serve(folder=tmp_path / "other")
    import_everything(server, EXPORT)
    until(lambda: listed(server)["Neon"]["show_again"] == ["red-2"])
    import_everything(server, EXPORT)
    import_everything(other, server.get("/api/everything").content)
    assert (len(pictures_in(server.folder)), pictures_in(other.folder)) == (6, pictures_in(server.folder))
    assert listed(other)["Neon"]["show_again"] == ["red-2"]


def test_a_game_and_a_deck_of_dos_with_cards_that_no_box_has_keep_their_totals(serve):
    server = serve()
    import_everything(server, EXPORT)
    assert server.state["scores"] == {"Ann": 2 + 30 + 20 + 7, "Ben": 0}
    assert listed(server)["Our DOS"]["faces"] == ["blue-7", "red-2", "wild-number"]
    server.send("game", players=PLAYERS, edition="dos")
    assert photographed(server, ["red-2", "wild"], NEON) == [("red-2", True), ("wild-number", True)]
