"""A round is a thing of its own: removing, editing or scoring it late touches nothing else."""

from random import Random

import pytest

from scorekeeper.game.cards import RecordError
from scorekeeper.game.decks import DEFAULT_DECK
from scorekeeper.game.sheet import PastRound
from scorekeeper.views import past, state
from support.scripted_game import NAMES, ScriptedGame


def five_rounds():
    game = ScriptedGame()
    for number, name in enumerate(["Ann", "Ben", "Cy", "Ann", "Ben"], 1):
        game.out(name, 10 * number)
    return game


def rounds(game):
    return [line for line, _ in game.history.game.sheet.lines_from_last() if isinstance(line, PastRound)][::-1]


@pytest.mark.parametrize("number", [1, 3, 5])
def test_undo_brings_a_removed_round_back(number):
    game = five_rounds()
    game.say("undo", round=number)
    assert state.view(game.history, 1)["undo"]["what"] == f"removing round {number}"
    game.say("undo")
    assert (game.scores, game.now["round"]) == ([50, 70, 30], 6)


def test_plain_undos_still_walk_back_one_round_at_a_time():
    game = five_rounds()
    assert [game.say("undo")["round"] for _ in range(3)] == [5, 4, 3]
    assert (game.scores, game.now["dealer"]) == ([10, 20, 0], "Ben")


def test_undoing_a_score_at_once_lets_the_round_go_on():
    game = ScriptedGame("red-5", "red-6")
    game.out("Ann", 10)
    assert (game.say("undo")["top"], game.now["round"], game.now["dealer"]) == ("red-6", 1, "Cy")


def test_removing_a_round_leaves_the_one_being_played_alone():
    game = ScriptedGame(turns=True)
    game.out("Ann", 10)
    game.say("start", card="red-5")
    game.say("undo", round=1)
    assert (game.now["round"], game.now["dealer"], game.play("red-1", "Ben")["verdict"]) == (2, "Ann", "legal")


def test_a_round_entered_again_has_its_place_its_players_and_its_points():
    game = ScriptedGame(scoring="lowest", points={"wild": 30})
    game.out("Ann", {"Ben": 1, "Cy": 2})
    game.say("leave", player="Cy")
    game.say("change", points={"wild": 99})
    game.out("Ann", {"Ben": 4})
    game.say("undo", round=1)
    assert game.out("Ben", {"Ann": 5, "Cy": ["wild"]}, round=1)["queries"] == []
    assert [(row["round"], row["gains"]) for row in past.sheet_view(game.history)["rows"]] == [
        (1, [5, 0, 30]),
        (2, [0, 4, None]),
    ]


def test_a_removed_round_cannot_be_restored_over_new_points():
    game = five_rounds()
    game.say("undo", round=1)
    game.out("Cy", 1, round=1)
    with pytest.raises(RecordError, match="round 1 has other points now"):
        game.say("undo", of=7)


def test_a_score_that_was_undone_holds_nothing_up():
    game = ScriptedGame()
    game.say("join", player="Di")
    game.out("Di", 10)
    game.say("undo")
    assert (game.say("undo")["scores"], game.now["round"]) == ({"Ann": 0, "Ben": 0, "Cy": 0}, 1)


@pytest.mark.parametrize("name", ["Benny", "Ben"])
def test_an_old_round_is_edited_under_the_new_name_or_the_old(name):
    game = ScriptedGame(scoring="lowest")
    game.out("Ann", {"Ben": 1, "Cy": 2})
    game.say("rename", player="Ben", name="Benny")
    game.say("rename", player="Ann", name="Annie")
    assert game.say("correct", round=1, set={"left": {name: 9, "Cy": 2}})["scores"] == {"Annie": 0, "Benny": 9, "Cy": 2}


def test_a_latecomer_starts_level_with_the_highest_total_as_the_sheet_has_it():
    game = ScriptedGame(scoring="lowest")
    game.out("Ann", {"Ben": 40, "Cy": 2})
    game.say("join", player="Di")
    game.say("correct", round=1, set={"left": {"Ben": 10, "Cy": 2}})
    assert game.scores == [0, 10, 2, 10]
    game.say("end")
    game.say("join", player="Ed")
    assert game.out("Ann", {"Ben": 50, "Cy": 1, "Di": 1}, round=2)["scores"]["Ed"] == 60


def test_removing_a_penalty_leaves_later_rounds_alone():
    game = ScriptedGame(scoring="elimination", target=100)
    game.say("adjust", player="Cy", points=110)
    game.out("Ann", {"Ben": 5})
    played, dealer = rounds(game), game.now["dealer"]
    assert (game.say("undo", of=2)["dealer"], game.scores, rounds(game)) == (dealer, [0, 5, 0], played)
    assert game.say("undo")["scores"]["Cy"] == 110


def test_a_win_that_an_edit_brings_goes_to_whoever_took_over():
    game = ScriptedGame(target=100)
    game.out("Ann", 60)
    game.say("join", player="Di", replaces="Ann")
    assert game.say("correct", round=1, set={"left": 110})["winners"] == ["Di"]


def test_an_edit_that_puts_a_later_winner_out_is_queried_and_they_cannot_win():
    game = ScriptedGame(players=4, scoring="elimination", target=100)
    game.out("Ann", {"Ben": 10, "Cy": 10, "Di": 10})
    game.out("Ben", {"Ann": 10, "Cy": 300, "Di": 10})
    game.out("Ben", {"Ann": 95, "Di": 200})
    now = game.say("correct", round=1, set={"left": {"Ben": 100, "Cy": 10, "Di": 10}})
    assert now["queries"][0] == "Ben won round 2, but had reached the limit before it and stays out. Is that right?"
    ranked = sorted(state.players_view(game.history.game), key=lambda player: player["rank"])
    assert (now["winners"], [player["name"] for player in ranked]) == (["Ann"], ["Ann", "Di", "Cy", "Ben"])


def test_an_edit_that_brings_someone_back_is_queried():
    game = ScriptedGame(scoring="elimination", target=100)
    game.out("Ann", {"Ben": 120, "Cy": 10})
    game.out("Ann", {"Cy": 10})
    now = game.say("correct", round=1, set={"left": {"Ben": 12, "Cy": 10}})
    assert now["queries"] == ["Ben had not reached the limit before round 2, but has no points for it. Is that right?"]


class RandomGame:
    """A game at which people come and go, and change the rules."""

    def __init__(self, seed, scoring):
        self.rng = Random(seed)
        self.script = ScriptedGame(players=4, scoring=scoring, target=3 if scoring == "wins" else 200)
        self.outs = {}
        for _ in range(30):
            try:
                self.rng.choice([self.score, self.score, self.come_or_go, self.change])()
            except RecordError:
                continue

    @property
    def game(self):
        return self.script.history.game

    def score(self):
        rng = self.rng
        number = self.game.round_number
        playing = self.game.seating.playing
        if len(playing) < 2:
            return
        if rng.random() < 0.4:
            self.script.say("start", card="red-5")
        winner = rng.choice(playing)
        cards = [str(card) for card in DEFAULT_DECK.accepted_cards]
        left = {seat: rng.choice([rng.randint(0, 70), rng.sample(cards, 2)]) for seat in playing if seat != winner}
        self.outs[number] = winner, left
        self.enter(number)

    def enter(self, number):
        winner, left = self.outs[number]
        name = self.game.seating.name
        self.script.out(name(winner), {name(seat): held for seat, held in left.items()}, round=number)

    def come_or_go(self):
        rng = self.rng
        seated = list(self.script.now["scores"])
        event, keys = rng.choice([
            ("join", {"player": rng.choice(NAMES)}),
            ("join", {"player": rng.choice(NAMES), "score": 30}),
            ("join", {"player": rng.choice(NAMES), "replaces": rng.choice(seated)}),
            ("sit-out", {"player": rng.choice(seated)}),
            ("leave", {"player": rng.choice(seated)}),
            ("rename", {"player": rng.choice(seated), "name": rng.choice(NAMES)}),
            ("seats", {"players": rng.sample(seated, len(seated))}),
        ])  # fmt: skip
        self.script.say(event, **keys)

    def change(self):
        rng = self.rng
        someone = rng.choice(list(self.script.now["scores"]))
        event, keys = rng.choice([
            ("change", {"points": {"wild": rng.randint(0, 60), "skip": rng.randint(0, 30)}}),
            ("change", {"target": self.game.rules.target + rng.choice([-1, 1, 50])}),
            ("change", {"dealer": someone}),
            ("adjust", {"player": someone, "points": rng.randint(-2, 2)}),
        ])  # fmt: skip
        self.script.say(event, **keys)

    def snapshot(self):
        """Check that the sheet adds up, and return all that removing and restoring a round must leave as it was."""
        sheet = past.sheet_view(self.script.history)
        for player in sheet["players"]:
            assert sum(row["gains"][player["seat"]] or 0 for row in sheet["rows"]) == player["score"]
        return self.game.to_json(), sheet["players"], sheet["rows"], rounds(self.script), self.game.standing


@pytest.mark.parametrize("scoring", ["winner", "lowest", "elimination", "partners", "wins"])
@pytest.mark.parametrize("seed", range(25))
def test_removing_a_round_and_entering_it_again_restores_the_whole_game(seed, scoring):
    evening = RandomGame(seed, scoring)
    before = evening.snapshot()
    played = rounds(evening.script)
    assert played
    for number in evening.rng.sample(sorted(evening.outs), len(evening.outs)):
        evening.script.say("undo", round=number)
        evening.snapshot()
        scored = [round_ for round_ in rounds(evening.script) if round_.score]
        assert scored == [round_ for round_ in played if round_.number != number]
        evening.script.say("undo")
        assert evening.snapshot() == before
        evening.script.say("undo", round=number)
        evening.enter(number)
        assert evening.snapshot() == before
