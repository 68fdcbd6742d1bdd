from scorekeeper.views import caller
from support.scripted_game import ScriptedGame


def announcement(game):
    return (caller.announcement(game.history) or {}).get("words")


def test_a_round_its_points_and_what_the_leader_needs():
    game = ScriptedGame()
    game.out("Ben", 53)
    assert announcement(game) == "Ben scores 53 points. Ben takes the lead. Ben still needs 447 points. Ann deals."
    game.out("Cy", 1)
    assert announcement(game) == "Cy scores 1 point. Ben still needs 447 points. Ben deals."
    game.say("start", card="red-5")
    assert announcement(game) is None


def test_the_lead_changes_hands_by_a_round_a_gift_or_a_correction():
    game = ScriptedGame()
    game.out("Ben", 50)
    game.out("Cy", 50)
    assert "Ben and Cy are level. Ben and Cy still need 450 points." in announcement(game)
    game.say("adjust", player="Cy", points=5)
    assert announcement(game) == "Cy takes the lead."
    game.say("adjust", player="Ann", points=5)
    assert announcement(game) is None
    game.say("correct", round=1, set={"left": 60})
    assert caller.announcement(game.history) == {"words": "Ben takes the lead.", "winner": None}


def test_the_winner():
    game = ScriptedGame()
    game.out("Ann", 500)
    assert announcement(game) == "Ann scores 500 points. The game goes to Ann!"


def test_a_game_that_is_stopped_has_its_winner_called():
    game = ScriptedGame()
    game.out("Ann", 5)
    game.say("finish")
    assert announcement(game) == "The game goes to Ann!"


def test_partners_are_called_together():
    game = ScriptedGame(players=4, scoring="partners")
    game.out("Ben", 30)
    assert announcement(game).startswith(
        "Ben and Di score 30 points. Ben and Di take the lead. Ben and Di still need 470"
    )


def test_where_points_are_bad_it_calls_who_is_near_the_limit():
    game = ScriptedGame(scoring="elimination", target=100)
    game.out("Ann", {"Ben": 100, "Cy": 40})
    assert announcement(game) == (
        "Ann wins the round. Ben takes 100 points. Cy takes 40 points. Ben is out. Ann takes the lead. "
        "Cy is 60 points from the limit. Ann deals."
    )


def test_with_no_points_it_counts_rounds():
    game = ScriptedGame(scoring="wins", target=3)
    game.out("Cy", None)
    assert announcement(game) == "Cy wins the round. Cy takes the lead. Cy still needs 2 rounds. Ann deals."


def test_a_round_scored_late_does_not_call_a_deal():
    game = ScriptedGame("red-5")
    game.say("end")
    game.say("start", card="blue-1")
    game.out("Ben", 9, round=1)
    assert announcement(game) == "Ben scores 9 points. Ben takes the lead. Ben still needs 491 points."
