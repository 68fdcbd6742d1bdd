"""Whatever goes wrong in teaching is pointed out, can be shown again, and can be undone."""

import cv2
import numpy as np
import pytest

from scorekeeper.storage.decks import DeckStore
from support.harness import jpeg, lesson_of
from support.teaching_screen import NEON, TeachingScreen, photographed
from uno_scenes.lessons import CLASSIC

pytestmark = pytest.mark.slow

REDS, YELLOWS = list(CLASSIC[:13]), list(CLASSIC[13:26])
WITH_A_STRAY = [*REDS[:4], "wild", *REDS[4:]]  # it takes the name red 4, and the last card becomes the yellow 0


def lessons(server, name="Our Classic"):
    return sorted((lesson.face, lesson.jpeg) for lesson in DeckStore(server.folder).load(name)[1])


def taught_under_shifted_names(server):
    deck = TeachingScreen(server)
    assert deck.show(lesson_of(WITH_A_STRAY, NEON)) == [*REDS, "yellow-0"]
    deck.tap("keep")
    return deck


def test_a_batch_says_that_it_found_more_than_it_asked_for_until_one_is_left_out(server):
    deck = TeachingScreen(server)
    deck.show(lesson_of(WITH_A_STRAY, NEON))
    batch = deck.view["batch"]
    assert (len(batch["asked"]), batch["found"]) == (13, 14)
    deck.tap("name", number=batch["cards"][4]["number"], face="none")
    assert (deck.view["batch"]["found"], deck.names) == (13, REDS)


@pytest.mark.parametrize("ask", ["red", ""])
def test_a_colour_that_is_shown_again_replaces_its_shifted_names(server, ask):
    deck = taught_under_shifted_names(server)
    assert deck.show(lesson_of(REDS, NEON, seed=3), ask=ask) == REDS
    batch = deck.view["batch"]
    assert (batch["replaces"], batch["forgets"]) == (sorted(REDS), ["yellow-0"])
    assert [card["was"] for card in batch["cards"]][3:5] == [None, "red-5"]
    assert deck.tap("keep").json()["told"] == "Learned 13."
    assert ([face for face, _ in lessons(server)], deck.view["asked"]) == (sorted(REDS), YELLOWS)

    deck.tap("complete")
    server.send("change", taught=deck.id)
    assert photographed(server, ["red-7", "red-draw2"], NEON) == [("red-7", True), ("red-draw2", True)]


def test_a_card_that_is_left_out_when_its_colour_is_shown_again_keeps_no_wrong_lesson(server):
    deck = taught_under_shifted_names(server)
    deck.tap("complete")
    deck.show(lesson_of(REDS, NEON), ask="red")
    deck.tap("name", number=deck.view["batch"]["cards"][-1]["number"], face="none")
    deck.tap("keep")
    assert "red-draw2" in deck.view["missing"]  # what it had under that name was the Reverse


def test_known_cards_in_another_order_keep_their_names(server):
    deck = TeachingScreen(server).teach(REDS)
    assert deck.show(lesson_of([*REDS[::-2], *REDS[1::2][::-1]], NEON)) == []


def test_a_colour_that_is_left_on_the_table_is_not_taken_to_be_shown_again(server):
    deck = TeachingScreen(server).teach(REDS)
    assert deck.show(lesson_of([*REDS, "wild"], NEON), ask="wild") == ["wild"]


def test_the_missing_cards_of_a_colour_may_be_shown_alone(server):
    deck = TeachingScreen(server).teach(REDS[:11])
    assert deck.show(lesson_of(REDS[11:], NEON), ask="red") == REDS[11:]


def test_one_name_puts_a_row_of_known_cards_right(server):
    deck = TeachingScreen(server)
    laid_out = ["red-0", "red-1", "red-3", "red-4", "red-5"]
    assert deck.show(lesson_of(laid_out, NEON)) == REDS[:5]
    deck.tap("keep")
    assert deck.show(lesson_of(laid_out, NEON)) == []
    deck.tap("name", number=deck.view["batch"]["cards"][2]["number"], face="red-3")
    assert deck.names == laid_out
    deck.tap("keep")
    assert deck.view["faces"] == laid_out


def test_the_family_overrules_a_lesson_that_a_card_looks_just_like(server):
    deck = TeachingScreen(server).teach(REDS[:2])
    deck.show(lesson_of(["red-1"], NEON), ask="red-7")
    deck.tap("keep")
    assert (deck.view["batch"]["duplicates"], deck.view["faces"]) == (["red-1"], REDS[:2])
    assert deck.tap("keep", overrule=True).json()["told"] == "Learned 1."
    assert deck.view["faces"] == ["red-0", "red-7"]


def test_two_cards_under_one_name_are_marked_and_count_as_one(server):
    deck = TeachingScreen(server)
    deck.show(lesson_of(REDS[:3], NEON))
    first, _, last = deck.view["batch"]["cards"]
    for card in (first, last):
        deck.tap("name", number=card["number"], face="red-0")
    assert [card["shares_name"] for card in deck.view["batch"]["cards"]] == [True, False, True]
    assert deck.tap("keep").json()["told"] == "Learned 2."


def test_every_change_to_a_deck_is_undone_in_turn(server):
    def as_it_stands():
        view = deck.view
        return lessons(server), view["missing"], view["batch"]

    deck = TeachingScreen(server).teach(REDS[:3])
    earlier = []
    for do, keys in (("complete", {}), ("remove", {"face": "red-1"}), ("swap", {"face": "red-0", "other": "red-9"})):
        earlier.append(as_it_stands())
        deck.tap(do, **keys)
    for do in ("discard", "keep"):
        deck.show(lesson_of(["red-2"], NEON, seed=4), ask="red-2")
        earlier.append(as_it_stands())
        deck.tap(do)
    for state in reversed(earlier):
        assert as_it_stands() != state
        step = deck.view["undo"]["step"]
        assert [deck.tap("undo", step=step).status_code for _ in range(2)] == [200, 409]
        assert as_it_stands()[:2] == state[:2]
        assert state[2] in (None, as_it_stands()[2])


def test_a_deleted_deck_leaves_the_disk_at_once_and_can_be_brought_back(server):
    deck = TeachingScreen(server).teach(REDS[:2])
    server.send("change", taught=deck.id)
    before = lessons(server)
    deck.tap("delete")
    assert not any(b"JFIF" in file.read_bytes() for file in server.folder.glob("decks.sqlite*"))
    assert [deleted["name"] for deleted in server.get("/api/decks").json()["deleted"]] == ["Our Classic"]
    state = server.post(deck.path, json={"do": "undo"}).json()
    assert (state["taught"]["name"], lessons(server)) == ("Our Classic", before)
    assert server.get("/api/decks").json()["deleted"] == []


def test_no_others_can_be_taken_back_after_a_restart(serve):
    server = serve()
    deck = TeachingScreen(server).teach(REDS[:2])
    deck.tap("complete")
    server.stop()
    deck.server = serve()
    assert (deck.view["missing"], len(deck.view["given_up"]), deck.view["undo"]) == ([], 52, None)
    deck.tap("incomplete")
    assert (len(deck.view["missing"]), deck.view["given_up"]) == (52, [])


def test_a_deck_is_kept_only_once_it_has_a_lesson(server):
    def names():
        return [deck["name"] for deck in server.get("/api/decks").json()["decks"]]

    extras, whole = TeachingScreen(server, extras=True), TeachingScreen(server)
    blurred = cv2.GaussianBlur(cv2.imdecode(np.frombuffer(lesson_of(["red-0"], NEON), np.uint8), 1), (0, 0), 3)
    whole.show(jpeg(blurred))
    whole.tap("keep")
    assert (names(), extras.view["missing"], extras.tap("complete").status_code) == ([], ["wild-special"], 400)
    whole.teach(REDS[:1])
    extras.teach(["wild-special"])
    assert names() == ["Our Classic", "Our Classic 2"]
    whole.tap("undo")
    assert (names(), whole.names) == (["Our Classic 2"], REDS[:1])
