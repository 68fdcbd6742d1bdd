import pytest

from scorekeeper.game import calls
from scorekeeper.game.parsing import parse_event
from support.scripted_game import ScriptedGame


@pytest.mark.parametrize(("cards", "sentence", "todo"), [
    (("green-6", "red-9"), "A red 9 can't go on a green 6.", "Play a green card, a 6 or a wild."),
    (("green-8", "red-skip"), "A red Skip can't go on a green 8.", "Play a green card, an 8 or a wild."),
    (("wild-draw4",), "A round can't start on a Wild Draw Four.", "Put it back and turn over another card."),
])  # fmt: skip
def test_a_wrong_card_is_explained(cards, sentence, todo):
    now = ScriptedGame(*cards).now
    assert (now["verdict"], now["sentence"], now["todo"], now["rule"]) == ("illegal", sentence, todo, "official")


def test_without_turns_nobody_is_named():
    game = ScriptedGame("red-5")
    said = [
        game.play("red-draw2", "Cy"),
        game.play("wild-draw4", "Cy"),
        game.say("challenge", guilty=True),
        game.say("draw"),
    ]
    assert not [now for now in said for name in ("Ann", "Ben", "Cy") if name in now["sentence"] + now["todo"]]
    assert {now["verdict"] for now in said} == {"legal"}


def test_a_stack_is_called_a_house_rule():
    now = ScriptedGame("red-5", "red-draw2", "blue-draw2", rules=["stacking"], turns=True).now
    assert (now["rule"], now["todo"]) == ("house", "Cy takes 4 cards and misses a turn.")


@pytest.mark.parametrize(("doubt", "reason"), [({"sure": False}, "unsure"), ({"gap": True}, "gap")])
def test_a_card_in_doubt_is_never_illegal(doubt, reason):
    game = ScriptedGame("green-6", turns=True)
    game.play("red-9", "Cy", **doubt)
    assert game.ruling == ("unchecked", reason)


def test_nothing_is_illegal_on_a_card_that_was_not_read_surely():
    game = ScriptedGame("green-6")
    game.play("green-2", sure=False)
    assert game.play("blue-9")["verdict"] == "unchecked"


def test_a_doubtful_card_does_not_tell_the_colour_for_a_challenge():
    game = ScriptedGame("green-6")
    game.play("green-2", sure=False)
    game.play("wild-draw4")
    assert game.say("challenge", hand=["green-1"])["reason"] == "color-unknown"


def test_a_guess_at_the_player_raises_no_alarm():
    game = ScriptedGame("red-5", turns=True)
    game.play("red-1", camera=True)
    game.play("red-2", "Ann")
    assert game.ruling == ("unchecked", "turn-unknown")


def test_a_replaced_card_takes_its_penalty_with_it():
    game = ScriptedGame("green-6", "red-draw2", turns=True)
    game.play("green-3", "Ann")
    assert (game.ruling, game.hands, game.now["turn"]) == (("unchecked", "replaces"), [6, 7, 7], "Ben")


def test_naming_the_colour_later_binds_the_next_card():
    game = ScriptedGame("red-5", "wild")
    game.say("color", color="blue")
    assert game.play("red-1")["sentence"] == "A red 1 can't go here, because the colour is blue."


@pytest.mark.parametrize(("guilty", "hands", "turn"), [(True, [6, 14, 7], "Cy"), (False, [6, 6, 17], "Ann")])
def test_a_stacked_draw_four_is_challenged_for_the_sum(guilty, hands, turn):
    game = ScriptedGame("red-5", "wild-draw4", "wild-draw4", rules=["stacking"], turns=True)
    game.say("challenge", guilty=guilty)
    assert (game.hands, game.now["turn"]) == (hands, turn)
    assert game.say("challenge", guilty=guilty)["reason"] == "no-challenge"


def test_only_the_victim_challenges_and_only_where_challenges_are_played():
    assert (
        ScriptedGame("red-5", "wild-draw4", turns=True).say("challenge", guilty=True, player="Cy")["verdict"]
        == "illegal"
    )
    assert ScriptedGame("red-5", "wild-draw4", rules=["no-challenge"]).say("challenge", guilty=True)["rule"] == "house"


@pytest.mark.parametrize(("rules", "hands"), [([], [8, 7, 7, 6]), (["stacking"], [10, 7, 7, 6])])
def test_a_jumped_draw_two_moves_on(rules, hands):
    game = ScriptedGame("red-5", "red-draw2", players=4, rules=["jump-in", *rules], turns=True)
    game.play("red-draw2", "Di")
    assert game.hands == hands


@pytest.mark.parametrize(("hand", "unsure", "doubt"), [
    (["red-1"], 3, False), (["blue-1"], 1, True), (["blue-1"], 0, False), ([], 0, True),
])  # fmt: skip
def test_a_photo_of_a_hand_proves_innocence_only_if_every_card_is_sure(hand, unsure, doubt):
    game = ScriptedGame("red-5", "wild-draw4").history.game
    assert bool(calls.doubt_about_hand(game, parse_event({"event": "challenge", "hand": hand}), unsure)) is doubt


def test_a_photo_that_shows_too_few_cards_proves_no_innocence():
    game = ScriptedGame("red-5", "wild-draw4", turns=True).history.game
    assert calls.doubt_about_hand(game, parse_event({"event": "challenge", "hand": ["blue-1"]}), 0)
