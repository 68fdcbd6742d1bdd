"""Following turns from what a camera says: guesses, doubts, draws and penalties."""

import pytest

from scorekeeper.game import calls
from scorekeeper.game.cards import RecordError
from scorekeeper.game.parsing import parse_event
from support.scripted_game import ScriptedGame

SEEN = {"camera": True, "guess": False}
GUESSED = {"camera": True, "guess": True}


def game_with_turns(*cards, **rules):
    return ScriptedGame(*cards or ["red-5"], turns=True, **rules)


def test_a_penalty_may_be_drawn_in_fewer_visits_than_cards():
    game = game_with_turns("red-5", "wild-draw4")
    game.say("draw", player="Ben", **SEEN)
    game.play("blue-1", "Cy", **SEEN)
    game.play("blue-2", "Ann", **SEEN)
    assert (game.hands, game.now["turn"]) == ([5, 11, 6], "Ben")
    game.say("draw", player="Ben", **SEEN)
    assert (game.hands, game.now["turn"], game.now["doubtful"]) == ([5, 12, 6], "Cy", [])


def test_a_penalty_may_be_drawn_while_the_next_player_plays():
    game = game_with_turns("red-5", "red-draw2", "red-1")
    assert (game.say("draw", player="Ben")["verdict"], game.hands, game.now["turn"]) == ("legal", [6, 9, 6], "Ann")


@pytest.mark.parametrize(("guilty", "loser", "owed"), [(True, "Ann", 4), (False, "Ben", 6)])
def test_a_lost_challenge_may_be_drawn(guilty, loser, owed):
    game = game_with_turns("red-5", "wild-draw4")
    hands = game.say("challenge", guilty=guilty)["hands"]
    assert [game.say("draw", player=loser)["hands"] for _ in range(owed)] == [hands] * owed
    assert game.say("draw", player=loser)["verdict"] == "illegal"


def test_the_first_draw_gives_up_a_stack():
    game = game_with_turns("red-5", "red-draw2", rules=["stacking"])
    game.say("draw", player="Ben")
    assert game.play("blue-draw2", "Ben")["reason"] == "out-of-turn"


def test_a_drawn_card_stays_through_two_take_backs():
    game = game_with_turns("red-5", "red-1", "red-2")
    game.say("draw", player="Cy")
    game.say("take-back")
    assert (game.say("take-back")["turn"], game.hands) == ("Ann", [7, 7, 8])


def test_a_penalty_that_was_drawn_for_a_card_taken_back_leaves_its_count_in_doubt():
    game = game_with_turns("red-5", "blue-draw2")
    game.say("draw", player="Ben")
    assert (game.say("take-back")["doubtful"], game.hands) == (["Ben"], [7, 7, 7])


@pytest.mark.parametrize(("card", "player", "sentence"), [
    ("red-skip", "Ben", "Ben was skipped. It's Cy's turn."),
    ("red-draw2", "Ben", "Ben was skipped. It's Cy's turn."),
    ("red-reverse", "Ben", "Play has turned round. It's Cy's turn."),
    ("red-1", "Cy", "It's Ben's turn, not Cy's."),
])  # fmt: skip
def test_a_card_surely_out_of_turn_is_explained_and_can_be_taken_back(card, player, sentence):
    game = game_with_turns()
    before = game.play(card, "Ann", **SEEN)
    assert (game.play("red-2", player, **SEEN)["sentence"], game.ruling) == (sentence, ("illegal", "out-of-turn"))
    after = game.say("take-back")
    assert {key for key in before if before[key] != after[key]} == {"sentence", "todo"}


def test_whoever_plays_on_after_a_card_out_of_turn_is_not_accused_too():
    game = game_with_turns("red-5", "red-1")
    assert game.play("red-2", "Cy", **SEEN)["verdict"] == "illegal"
    assert game.play("red-3", "Ben", **SEEN)["verdict"] == "unchecked"


@pytest.mark.parametrize("keys", [GUESSED, {"camera": True}])
def test_a_guess_is_never_out_of_turn_and_names_no_victim(keys):
    now = game_with_turns("red-5", "red-1").play("red-draw2", "Cy", **keys)
    assert (now["reason"], now["turn_in_doubt"], now["doubtful"]) == ("turn-unknown", True, ["Ann", "Ben", "Cy"])
    assert now["todo"] == "The next player takes 2 cards and misses a turn."


def test_a_known_player_ends_the_doubt_about_the_turn_and_not_about_the_hands():
    game = game_with_turns()
    game.play("red-1", "Ann", doubts=["Ann", "Ben"], **GUESSED)
    now = game.play("red-2", "Cy", doubts=[], **SEEN)
    assert (now["verdict"], now["turn_in_doubt"], now["doubtful"]) == ("unchecked", False, ["Ann", "Ben"])
    assert game.play("red-3", "Ben", **SEEN)["reason"] == "out-of-turn"


def test_a_missed_reverse_accuses_nobody_and_is_found_out():
    game = game_with_turns("red-5", "red-1", players=4)
    game.play("red-2", "Ann", gap=True, **SEEN)
    said = [game.play("red-3", player, **SEEN)["verdict"] for player in ("Di", "Cy", "Ben")]
    assert (said, game.now["direction"]) == (["unchecked", "legal", "legal"], -1)


@pytest.mark.parametrize(("card", "keys", "doubtful"), [
    ("red-0", {}, ["Cy"]), ("red-7", {"swap": "Ben"}, ["Ann"]), ("red-7", {"swap": "Cy"}, ["Ben"]),
    ("red-7", {}, ["Ann", "Ben", "Cy"]), ("wild-shuffle", {}, ["Ann", "Ben", "Cy"]),
])  # fmt: skip
def test_doubt_follows_a_hand_that_moves(card, keys, doubtful):
    assert game_with_turns(rules=["seven-o"]).play(card, "Ann", doubts=["Ben"], **keys, **SEEN)["doubtful"] == doubtful


def test_naming_the_player_ends_the_guess_and_raises_no_alarm():
    game = game_with_turns("red-5", "red-1")
    game.play("red-2", "Ben", doubts=["Ben", "Cy"], **GUESSED)
    now = game.say("correct", of=4, set={"player": "Ben"})
    assert (now["doubtful"], now["turn_in_doubt"]) == ([], False)
    now = game.say("correct", of=4, set={"player": "Cy"})
    assert (now["doubtful"], now["turn"], game.hands, game.history.game.alarm) == (["Ben"], "Ann", [6, 7, 6], None)


def test_a_released_correction_that_says_camera_is_still_a_guess():
    game = game_with_turns("red-5", "red-1")
    assert game.say("correct", of=3, set={"player": "Cy", "camera": True})["turn_in_doubt"]


def test_the_family_sets_one_count():
    game = game_with_turns()
    game.play("red-1", camera=True)
    assert (game.say("holds", player="Ben", count=3)["doubtful"], game.hands) == (["Ann", "Cy"], [6, 3, 7])
    assert game.say("holds", player="Ben")["doubtful"] == ["Ann", "Ben", "Cy"]


def test_doubts_name_players_of_this_game():
    with pytest.raises(RecordError, match='unknown player "Di"'):
        game_with_turns().play("red-1", doubts="Di", **SEEN)


@pytest.mark.parametrize(("first", "hands", "turn"), [
    ("red-5", [7, 6, 7], "Cy"), ("red-skip", [7, 6, 7], "Cy"), ("red-reverse", [7, 6, 7], "Ann"),
    ("red-draw2", [7, 6, 7, 7], "Cy"),
])  # fmt: skip
def test_whoever_leads_is_in_turn(first, hands, turn):
    game = game_with_turns(first, players=len(hands), dealer="Ben" if first != "red-reverse" else "Cy")
    hands[0] += 2 * (first == "red-draw2")
    assert (game.play("red-1", "Ben", **SEEN)["verdict"], game.hands, game.now["turn"]) == ("legal", hands, turn)


def test_whoever_draws_first_is_in_turn_and_the_lead_is_then_settled():
    game = game_with_turns()
    assert (game.say("draw", player="Cy", **SEEN)["turn"], game.hands, game.now["doubtful"]) == ("Ann", [7, 7, 8], [])
    assert game.play("red-1", "Ben", **SEEN)["reason"] == "out-of-turn"


@pytest.mark.parametrize("visits", [1, 2])
def test_whoever_draws_first_after_a_first_draw_two_is_its_victim(visits):
    game = game_with_turns("red-draw2")
    for _ in range(visits):
        game.say("draw", player="Cy", **SEEN)
    assert (game.play("red-1", "Ann", **SEEN)["verdict"], game.hands, game.now["doubtful"]) == ("legal", [6, 7, 9], [])


def test_a_camera_draw_that_fits_nothing_only_adds_its_card_and_a_doubt():
    game = game_with_turns("red-5", "red-1")
    now = game.say("draw", player="Cy", **SEEN)
    assert (now["verdict"], now["turn"], game.hands, now["doubtful"]) == ("unchecked", "Ben", [6, 7, 8], ["Cy"])


def test_a_missed_draw_goes_in_beneath_the_card_that_seemed_out_of_turn():
    game = game_with_turns("red-5", "red-1")
    assert game.play("red-2", "Cy", **SEEN)["verdict"] == "illegal"
    game.say("draw", player="Ben", under=4)
    assert (game.hands, game.history.game.alarm) == ([6, 8, 6], None)


def test_a_penalty_that_is_not_taken_is_asked_for_until_it_is():
    game = game_with_turns("red-5", "red-draw2")
    now = game.play("red-1", "Cy", untaken=True, **SEEN)
    assert (now["verdict"], now["reminders"]) == ("legal", ["Ben still has 2 cards to take."])
    assert game.play("red-2", "Ann", **SEEN)["reminders"] == now["reminders"]
    assert (game.say("draw", player="Ben", **SEEN)["reminders"], game.hands) == ([], [5, 9, 6])


def test_nobody_is_reminded_of_a_penalty_that_moved_on_or_rests_on_a_guess():
    stacked, challenged, guessed = (
        game_with_turns("red-5", "red-draw2", rules=["stacking"]),
        game_with_turns("red-5", "wild-draw4"),
        game_with_turns(),
    )
    challenged.say("challenge", guilty=True)
    guessed.play("red-draw2", "Ann", **GUESSED)
    for game, player in ((stacked, "Ben"), (challenged, "Ben"), (guessed, "Cy")):
        assert game.play("blue-draw2", player, untaken=True, **SEEN)["reminders"] == []


def bluffs_found_after(*later, **rules):
    game = game_with_turns("red-5", **rules)
    game.play("wild-draw4", "Ann", color="blue")
    for event, keys in later:
        game.say(event, **keys)
    return game.out("Cy", {"Ann": ["red-2"], "Ben": 9})["bluffs"]


@pytest.mark.parametrize("since", [
    ("play", {"card": "blue-1", "camera": True}),
    ("play", {"card": "blue-1", "gap": True, "doubts": []}),
    ("play", {"card": "blue-1", "sure": False, "doubts": []}),
    ("play", {"card": "blue-1", "doubts": ["Ann"], **SEEN}),
    ("play", {"card": "blue-0"}),
    ("play", {"card": "blue-7", "swap": "Ann"}),
    ("play", {"card": "blue-draw2"}),
    ("holds", {"player": "Ann", "count": 6}),
    ("challenge", {"guilty": False}),
])  # fmt: skip
def test_what_proves_no_bluff(since):
    assert bluffs_found_after(("play", {"card": "blue-7", "swap": "Ben"}), rules=["seven-o"]) == ["Ann"]
    assert bluffs_found_after(since, rules=["seven-o"]) == []


def test_bluffs_are_shown_from_the_end_of_a_round_to_the_next_first_card():
    game = game_with_turns("red-5", "wild-draw4", "blue-1", "red-1")
    assert [game.now["bluffs"], game.say("end")["bluffs"], game.say("start", card="red-5")["bluffs"]] == [
        [],
        ["Ann"],
        [],
    ]


@pytest.mark.parametrize("keys", [GUESSED, SEEN])
def test_after_a_camera_card_a_call_still_protects_and_a_catch_sets_no_count(keys):
    game = game_with_turns(hand_size=2)
    game.play("red-1", camera=True)
    game.say("holds", player="Cy", count=5)
    game.say("uno", player="Ben")
    game.play("red-2", "Ben", **keys)
    assert (game.say("catch", player="Ben")["reason"], game.hands) == ("no-catch", [1, 1, 5])
    assert game.say("catch", player="Cy")["hands"] == {"Ann": 1, "Ben": 1, "Cy": 5}


def test_a_count_in_doubt_is_no_ground_for_a_catch():
    game = game_with_turns(hand_size=2)
    game.play("red-1", "Ann", doubts=["Ann"], **SEEN)
    assert (game.say("catch", player="Ann")["verdict"], game.hands) == ("unchecked", [1, 2, 2])
    game.say("holds", player="Ann", count=1)
    assert (game.say("catch", player="Ann")["verdict"], game.hands) == ("legal", [3, 2, 2])


def test_a_draw_that_only_the_camera_saw_does_not_end_a_call():
    game = game_with_turns(hand_size=2)
    game.say("uno", player="Ben")
    game.say("draw", player="Ann", **SEEN)
    game.play("red-1", "Ben", **SEEN)
    assert game.say("catch", player="Ben")["reason"] == "no-catch"


def test_a_card_that_two_may_have_played_names_nobody_until_one_is_named():
    game = game_with_turns()
    game.say("draw")
    game.play("wild-draw4")
    assert game.say("challenge", guilty=True)["todo"] == "Whoever played it takes 4 cards, and the challenger plays."
    now = game.say("correct", of=4, set={"player": "Ann", "told": True})
    assert (game.hands, now["doubtful"]) == ([11, 7, 7], [])


def test_with_no_turns_a_draw_ends_the_stack():
    game = ScriptedGame("red-5", "wild-draw4", rules=["stacking"])
    game.say("draw", **GUESSED)
    assert game.play("wild-draw4")["todo"] == "The next player takes 4 cards and misses a turn."
    assert game.play("wild-draw4")["todo"].endswith("8 cards and misses a turn. Only 4 if the cards before were drawn.")


@pytest.mark.parametrize(
    ("hand", "unsure", "shown"), [(["blue-1"] * 4, 0, 4), (["blue-1"] * 4, 1, 5), (["red-1"] * 7, 0, 7)]
)
def test_a_photo_of_another_number_of_cards_says_so(hand, unsure, shown):
    game = game_with_turns("red-5", "wild-draw4").history.game
    said = calls.doubt_about_hand(game, parse_event({"event": "challenge", "hand": hand}), unsure)
    assert said.startswith(f"That shows {shown} cards, and Ann holds 6.")
