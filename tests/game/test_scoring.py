import pytest

from scorekeeper.game.cards import RecordError
from support.scripted_game import ScriptedGame


def test_edited_values_and_targets():
    game = ScriptedGame(points={"Wild": 30, "draw two": 25, "0": 10}, target=65)
    assert game.out("Ann", ["wild", "red +2", "blue 0"])["winners"] == ["Ann"]
    assert game.scores == [65, 0, 0]


def test_more_cards_than_one_deck_holds_are_queried_and_counted():
    now = ScriptedGame().out("Ann", {"Ben": ["red-5", "red-5", "blue-0"], "Cy": ["red-5", "blue-0"]})
    assert (now["verdict"], now["scores"]["Ann"]) == ("legal", 15)
    assert now["queries"] == [
        "That makes 3 of the red 5, and one deck has only 2. Is that right?",
        "That makes 2 of the blue 0, and one deck has only 1. Is that right?",
    ]


def test_a_tie_for_lowest_plays_on():
    game = ScriptedGame(scoring="lowest", target=50)
    assert game.out("Ann", {"Ben": 0, "Cy": 60})["winners"] == []
    assert game.out("Ben", {"Ann": 1, "Cy": 1})["winners"] == ["Ben"]


def test_two_survivors_play_by_two_player_rules():
    game = ScriptedGame(scoring="elimination", target=50, turns=True)
    game.out("Ben", {"Ann": 60, "Cy": 1})
    assert game.say("start", card="red-1")["dealer"] == "Ben"
    assert game.play("red-reverse", "Cy")["turn"] == "Cy"


def test_a_round_is_scored_once():
    game = ScriptedGame()
    game.out("Ann", 10, round=1)
    game.out("Ben", 99, round=1)
    assert (game.scores, game.now["round"]) == ([10, 0, 0], 2)


def test_a_round_scored_late_leaves_the_next_one_running():
    game = ScriptedGame("red-5")
    game.say("end")
    game.say("start", card="blue-1")
    now = game.out("Cy", 30, round=1)
    assert (now["top"], now["dealer"], game.scores) == ("blue-1", "Ann", [0, 0, 30])


def test_correcting_a_past_round_changes_the_winner():
    game = ScriptedGame()
    game.out("Ann", 300)
    game.out("Ben", 400)
    assert game.out("Ann", 200)["winners"] == ["Ann"]
    assert game.say("correct", round=1, set={"player": "Ben"})["winners"] == ["Ben"]
    assert game.say("undo")["winners"] == ["Ann"]
    assert game.say("undo", round=3)["winners"] == []


def test_correcting_a_card_rejudges_what_followed():
    game = ScriptedGame("red-5", "red-6", "blue-9")
    assert game.history.game.alarm
    game.say("correct", of=3, set={"card": "red 9"})
    assert (game.history.game.alarm, game.history.entries[3].ruling.verdict) == (None, "legal")


def test_an_undo_can_be_undone():
    game = ScriptedGame("red-5", "red-6")
    assert game.say("undo")["top"] == "red-5"
    assert game.say("undo", of=4)["top"] == "red-6"


def test_a_correction_that_would_spoil_a_later_event_changes_nothing():
    game = ScriptedGame()
    game.say("join", player="Di")
    game.out("Di", 10)
    with pytest.raises(RecordError, match="round 1 depends on it"):
        game.say("undo", of=2)
    assert game.say("note")["scores"]["Di"] == 10


def test_people_come_and_go():
    game = ScriptedGame("red-5", turns=True)
    assert "Di" not in game.say("join", player="Di", score=40)["hands"]
    assert game.say("sit-out", player="Ann")["turn"] == "Ben"
    game.out("Ben", {"Cy": 5})
    game.say("rename", player="ben", name="Benny")
    game.say("seats", players=["Di", "Cy", "Benny", "Ann"])
    game.say("join", player="Ann")
    game.say("leave", player="Cy")
    now = game.say("start", card="red-1")
    assert (list(now["hands"]), now["scores"]) == (["Di", "Benny", "Ann"], {"Di": 40, "Cy": 0, "Benny": 5, "Ann": 0})


def test_the_last_two_cannot_sit_out():
    with pytest.raises(RecordError, match="at least 2"):
        ScriptedGame(players=2).say("sit-out", player="Ann")
