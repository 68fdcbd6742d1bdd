"""A round that ends by itself."""

from playwright.sync_api import expect

from support.harness import PLAYERS, until

SEEN = {"camera": True, "guess": False}


def test_the_round_ends_by_itself_and_then_the_bluff_comes_out(serve, screen, size):
    server = serve()
    server.send("game", players=PLAYERS, turns=True, hand_size=2)
    server.play("red-5", "wild-draw4", "blue-1")
    tablet = screen(server, size)
    tablet.sees("Round 1")
    server.send("play", card="red-1", player="Ann", **SEEN)
    tablet.sees("I expect 7 cards.")
    server.count(1, "cards", holder=None, cards=["red-2"] * 2 + ["blue-2"] * 2 + ["green-2"] * 2)
    tablet.sees("There should be 7 cards and I can see 6. Spread them out.")
    tablet.sees_no("bluff")
    tablet.check("went-out")
    server.count(1, "cards", holder=None, cards=["wild"])
    tablet.sees("That is all 7 cards.")
    assert tablet.taps_for(lambda: server.state["scores"]["Ann"] == 62, "Confirm") == 1
    tablet.sees("Ann's Wild Draw Four was a bluff")
    tablet.check("bluff")


def test_a_wrong_offer_is_waved_away_with_one_tap(serve, screen):
    server = serve()
    server.send("game", players=PLAYERS, turns=True, hand_size=1)
    server.play("red-5")
    tablet = screen(server)
    tablet.sees("Round 1")
    server.send("play", card="red-1", player="Ann", **SEEN)
    assert tablet.taps_for(lambda: server.state["counts"] == [], "Not yet: play on") == 1
    expect(tablet.control("Ann may hold 0 cards. Change")).to_be_visible()


def test_the_screen_goes_back_by_itself_if_play_goes_on(serve, screen):
    server = serve()
    server.send("game", players=PLAYERS, turns=True)
    server.play("red-5")
    server.send("holds", player="Ann", count=1)
    tablet = screen(server)
    tablet.sees("Round 1")
    server.send("play", card="red-1", player="Ann", **SEEN)
    tablet.sees("I expect 14 cards.")
    server.send("play", card="red-2", player="Ben", **SEEN)
    server.send("play", card="red-3", player="Cy", **SEEN)
    tablet.sees("Play goes on.")
    expect(tablet.control("Top card: red 3…")).to_be_visible()


def test_a_likely_end_is_asked_about_and_yes_takes_back_what_came_since(serve, screen, stage, size):
    server, film = serve(camera=stage.url), stage.film
    server.send("game", players=PLAYERS, turns=True, hand_size=2)
    tablet = screen(server, size)
    film.start("red-5")
    until(lambda: server.state["top"] == "red-5")
    server.send("holds", player="Ann", count=1)
    server.send("holds", player="Ann")
    film.play("red-1", seat=0)
    tablet.sees("Did Ann go out?")
    tablet.check("did-ann-go-out")
    film.play("red-9", seat=1)
    until(lambda: server.state["top"] == "red-9")
    tablet.tap("Yes")
    tablet.sees("Ann went out")
    assert server.state["top"] == "red-1"


def test_without_turns_leftovers_are_counted_before_anyone_says_who_went_out(serve, screen, stage):
    server, film = serve(camera=stage.url), stage.film
    server.send("game", players=PLAYERS, hand_size=1)
    film.start("red-5")
    film.play("red-1")
    film.lay_leftovers(["blue-7", "yellow-9"], 150, -60, step_mm=62)
    until(lambda: [count for count in server.state["counts"] if count["unsaved"]])
    tablet = screen(server)
    tablet.sees("Did someone go out?")
    assert tablet.taps_for(lambda: server.state["scores"]["Ben"] == 16, "Ben went out…", "Confirm") == 2
