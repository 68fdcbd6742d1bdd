from scorekeeper.views import caller
from support.scripted_game import ScriptedGame


def called(talk):
    return (caller.call(talk.history) or {}).get("words")


def test_a_round_its_points_and_what_the_leader_needs():
    talk = ScriptedGame()
    talk.out("Ben", 53)
    assert called(talk) == "Ben scores 53 points. Ben takes the lead. Ben still needs 447 points. Ann deals."
    talk.out("Cy", 1)
    assert called(talk) == "Cy scores 1 point. Ben still needs 447 points. Ben deals."
    talk.say("start", card="red-5")
    assert called(talk) is None


def test_the_lead_changes_hands_by_a_round_a_gift_or_a_correction():
    talk = ScriptedGame()
    talk.out("Ben", 50)
    talk.out("Cy", 50)
    assert "Ben and Cy are level. Ben and Cy still need 450 points." in called(talk)
    talk.say("adjust", player="Cy", points=5)
    assert called(talk) == "Cy takes the lead."
    talk.say("adjust", player="Ann", points=5)
    assert called(talk) is None
    talk.say("correct", round=1, set={"left": 60})
    assert caller.call(talk.history) == {"words": "Ben takes the lead.", "winner": None}


def test_the_winner():
    talk = ScriptedGame()
    talk.out("Ann", 500)
    assert called(talk) == "Ann scores 500 points. The game goes to Ann!"


def test_a_game_that_is_stopped_has_its_winner_called():
    talk = ScriptedGame()
    talk.out("Ann", 5)
    talk.say("finish")
    assert called(talk) == "The game goes to Ann!"


def test_partners_are_called_together():
    talk = ScriptedGame(players=4, scoring="partners")
    talk.out("Ben", 30)
    assert called(talk).startswith("Ben and Di score 30 points. Ben and Di take the lead. Ben and Di still need 470")


def test_where_points_are_bad_it_calls_who_is_near_the_limit():
    talk = ScriptedGame(scoring="elimination", target=100)
    talk.out("Ann", {"Ben": 100, "Cy": 40})
    assert called(talk) == (
        "Ann wins the round. Ben takes 100 points. Cy takes 40 points. Ben is out. Ann takes the lead. "
        "Cy is 60 points from the limit. Ann deals."
    )


def test_with_no_points_it_counts_rounds():
    talk = ScriptedGame(scoring="wins", target=3)
    talk.out("Cy", None)
    assert called(talk) == "Cy wins the round. Cy takes the lead. Cy still needs 2 rounds. Ann deals."


def test_a_round_scored_late_does_not_call_a_deal():
    talk = ScriptedGame("red-5")
    talk.say("end")
    talk.say("start", card="blue-1")
    talk.out("Ben", 9, round=1)
    assert called(talk) == "Ben scores 9 points. Ben takes the lead. Ben still needs 491 points."
