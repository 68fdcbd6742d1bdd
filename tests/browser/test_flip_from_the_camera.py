"""A drawn Flip deck that training never saw is taught from photos, and a round with two flips is watched."""

import pytest

from scorekeeper.game.decks import DECKS
from support.harness import PLAYERS, StreamedTable, uno, until
from uno_scenes.lessons import held_out_deck, write_lessons

INKED = held_out_deck(0)


@pytest.fixture
def table():
    camera = StreamedTable(size=(960, 540), card_px=140, deck=INKED)
    yield camera
    camera.close()


def test_the_pile_is_followed_through_two_flips_and_the_draw_pile_is_no_leftover(serve, screen, table, tmp_path):
    lessons = write_lessons(tmp_path / "lessons", INKED, [card.name for card in DECKS["flip"].cards])
    assert uno("learn", "Our Flip", *lessons, "--edition", "flip", "--data-dir", tmp_path / "data").returncode == 0
    film = table.film
    film.show_on_the_draw_pile("pink-4")
    film.wait(0.2)
    server = serve(camera=table.url)
    server.send("game", players=PLAYERS, edition="flip", taught=server.get("/api/decks").json()["decks"][0]["id"])
    tablet = screen(server)
    until(lambda: server.state["camera"]["status"] == "no-pile")
    film.wait(1)

    def plays(*cards):
        for card in cards:
            film.play(card)
            film.wait(0.8)

    film.start("red-3")
    until(lambda: server.state["top"] == "red-3")
    plays("red-7", "red-flip")
    tablet.sees("Dark side")
    film.turn_over("teal-2", "green-1")
    until(lambda: server.state["top"] == "teal-2")
    plays("teal-9", "purple-5")
    tablet.sees("A purple 5 can't go on a teal 9")
    tablet.check("flip-from-the-camera")
    film.take_back()
    until(lambda: server.state["top"] == "teal-9")
    plays("teal-flip")
    until(lambda: server.state["side"] == "light")
    film.turn_over("blue-4", "orange-9")
    until(lambda: server.state["top"] == "blue-4")
    plays("blue-6")
    until(lambda: server.state["top"] == "blue-6")

    tablet.tap("Ann went out…")
    film.lay_leftovers(["green-draw1", "yellow-8"], 150, -60, step_mm=62)
    tablet.sees("18 points")
    tablet.tap("Confirm")
    until(lambda: server.state["scores"] == {"Ann": 18, "Ben": 0, "Cy": 0})
    assert [event["card"] for event in server.record if event["event"] == "turn-up"] == ["teal-2", "blue-4"]
    assert tablet.page.evaluate("touches") == 2
