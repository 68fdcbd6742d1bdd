import json
import shutil
import sqlite3
import time
from contextlib import closing
from datetime import date, timedelta, timezone
from pathlib import Path
from random import Random

import pytest

from scorekeeper.errors import DamagedGame
from scorekeeper.game.cards import RecordError
from support.laptop import Laptop
from support.seasons import OTHER_SPELLINGS, PEOPLE, expected_figures, year_of_games

DATA = Path(__file__).parents[1] / "data"
TODAY = date(2027, 3, 20)


@pytest.fixture
def in_auckland(monkeypatch):
    """Thirteen hours ahead, so that many a game falls on another day than in UTC."""
    if not hasattr(time, "tzset"):
        pytest.skip("the time zone cannot be set here")
    with monkeypatch.context() as patch:
        patch.setenv("TZ", "NZDT-13")
        time.tzset()
        yield timezone(timedelta(hours=13))
    time.tzset()


def shown(laptop, period, today=TODAY):
    tally, who = laptop.tally(period, today), {one.casefold(): one for one in PEOPLE}
    found = {key: tally.figures_of(key) for _, key in tally.ranking()}
    return {
        who[key]: (
            one.played, one.wins, one.points, one.streak, one.best_streak,
            {who[rival]: ahead for rival, ahead, _ in tally.head_to_head(key) if ahead},
        )
        for key, one in found.items()
    }  # fmt: skip


def test_a_year_of_games_adds_up_as_it_does_on_paper(laptop, in_auckland):
    year, rng = year_of_games(seed=1), Random(1)
    dated, latest = year[5:-30], year[-30:]
    laptop.import_record("".join(one.record for one in year[:5] + rng.sample(dated, len(dated))))
    for name, other in OTHER_SPELLINGS.items():
        laptop.merge(other, name)

    def agrees(laptop, today=TODAY):
        days = [(one, one.at.astimezone(in_auckland).date()) for one in year if one.at]
        assert shown(laptop, "all", today) == expected_figures(year)
        assert shown(laptop, "year", today) == expected_figures([one for one, day in days if day.year == today.year])
        month = [one for one, day in days if day.replace(day=1) == today.replace(day=1)]
        assert shown(laptop, "month", today) == expected_figures(month) != {}

    del year[-30:]
    for evening in latest:  # these are played at the table, and the league is looked at in between
        for line in evening.lines:
            laptop.send(**line)
            laptop.tally(today=TODAY)
        year.append(evening)
        assert shown(laptop, "all") == expected_figures(year)
    agrees(laptop)
    laptop.session.delete(laptop.session.game_id - 3)
    del year[-4]
    for month in range(4, 16):
        agrees(laptop, date(2026 + (month > 12), (month - 1) % 12 + 1, 15))
    agrees(Laptop(laptop.folder))


def test_the_last_evening_of_the_year_is_the_familys_own(laptop, in_auckland):
    laptop.play_game("Ann", "Ben", at="2026-12-31T10:59:00+00:00")
    laptop.play_game("Ben", "Ann", at="2026-12-31T11:00:00+00:00")
    laptop.play_game("Cy", "Ann", at="2027-01-01")
    laptop.play_game("Di", "Ann", at="last summer")
    assert [key for _, key in laptop.tally("year", date(2027, 1, 1)).ranking()] == ["ben", "cy", "ann"]
    assert laptop.wins["Di"] == (1, 1)


def test_a_win_that_is_undone_played_on_or_given_to_another_counts_as_it_now_stands(laptop):
    laptop.play_game("Ann", "Ben")
    assert laptop.wins == {"Ann": (1, 1), "Ben": (0, 1)}
    laptop.send("correct", round=1, set={"player": "Ben"})
    assert laptop.wins == {"Ann": (0, 1), "Ben": (1, 1)}
    laptop.send("change", target=600)
    assert laptop.wins == {}
    laptop.send("finish", winners=["Ann"])
    assert (laptop.wins, laptop.tally().head_to_head("ann")) == ({"Ann": (1, 1), "Ben": (0, 1)}, [("ben", 1, 0)])
    laptop.send("undo")
    assert laptop.wins == {}


def test_a_game_given_up_at_nothing_all_is_no_win_but_a_result_that_is_only_told_is_one(laptop):
    laptop.send("game", players=["Ann", "Ben"])
    assert (laptop.send("finish")["winners"], laptop.wins) == (["Ann", "Ben"], {})
    laptop.send("game", players=["Ann", "Ben"])
    laptop.send("finish", winners=["Ben"])
    assert laptop.wins == {"Ben": (1, 1), "Ann": (0, 1)}


def test_someone_who_was_never_dealt_in_has_not_lost(laptop):
    laptop.send("game", players=["Ann", "Ben", "Cy"])
    laptop.send("sit-out", player="Cy")
    laptop.send("out", player="Ann", left=500)
    laptop.send("join", player="Di")
    assert laptop.wins == {"Ann": (1, 1), "Ben": (0, 1)}


def test_whoever_lasts_longer_under_elimination_is_ahead_and_nobody_gets_points(laptop):
    laptop.send("game", players=["Ann", "Ben", "Cy"], scoring="elimination", target=100)
    laptop.send("out", player="Ann", left={"Ben": 100, "Cy": 5})
    laptop.send("out", player="Ann", left={"Cy": 300})
    assert laptop.tally().head_to_head("cy") == [("ann", 0, 1), ("ben", 1, 0)]
    assert [row["points"] for row in laptop.league()] == [0, 0, 0]


def test_a_merge_lasts_and_undoing_it_restores_everything(laptop):
    for winner in ("Sam", "Sammy", "Samuel"):
        laptop.play_game(winner, "Ann")
    apart = laptop.league()
    laptop.merge("Sammy", "Sam")
    once = laptop.league()
    laptop.merge("Sam", "Samuel")
    assert Laptop(laptop.folder).wins == {"Samuel": (3, 3), "Ann": (0, 3)}
    laptop.separate("Sam")
    assert laptop.league() == once
    laptop.separate("Sammy")
    assert laptop.league() == apart


def test_two_who_have_shared_a_game_are_not_one_even_through_another_name(laptop):
    laptop.play_game("Sam", "Ann")
    laptop.play_game("Annie", "Ben")
    laptop.merge("Ann", "Annie")
    with pytest.raises(RecordError, match="same game"):
        laptop.merge("Sam", "Annie")
    assert laptop.session.league.never_played_with("Sam") == {"ben"}


def test_two_spellings_that_sit_down_together_are_two_people_after_all(laptop):
    laptop.play_game("Sam", "Ann")
    laptop.play_game("Sammy", "Ann")
    laptop.merge("Sammy", "Sam")
    laptop.play_game("Sam", "Sammy")
    assert laptop.wins == {"Sam": (2, 2), "Sammy": (1, 2), "Ann": (0, 2)}


def test_a_deleted_game_leaves_no_name_behind(laptop):
    laptop.play_game("Ann", "Ben")
    laptop.play_game("Visitor", "Ann")
    laptop.send("rename", player="Visitor", name="Guest")
    laptop.session.delete(2)
    assert laptop.wins == {"Ann": (1, 1), "Ben": (0, 1)}
    assert not any(name in content for content in laptop.files().values() for name in (b"Visitor", b"Guest"))


def test_a_game_that_is_set_aside_does_not_count(laptop):
    laptop.play_game("Ann", "Ben")
    laptop.play_game("Ben", "Ann")
    with closing(sqlite3.connect(laptop.folder / "games.sqlite")) as db, db:
        db.execute("UPDATE events SET line = '{' WHERE game = 1 AND number = 2")
    with pytest.raises(DamagedGame):
        laptop.session.history_of(1)
    assert laptop.wins == {"Ben": (1, 1), "Ann": (0, 1)}


@pytest.mark.parametrize("stored", ["format-1.sqlite", "format-2.sqlite", "format-1-odd-games.sqlite"])
def test_the_games_of_earlier_releases_count_and_are_replayed_for_it_only_once(tmp_path, stored):
    shutil.copy(DATA / stored, tmp_path / "games.sqlite")
    laptop = Laptop(tmp_path)
    listed = [game for game in laptop.session.journal.list_games() if game["rounds"] or any(game["scores"].values())]
    winners = [name for game in listed for name in game["winners"]]
    assert {name: wins for name, (wins, _) in laptop.wins.items() if wins} == {
        one: winners.count(one) for one in winners
    }
    assert (bool(winners), Laptop(tmp_path).session.league.unsummarised_games()) == (True, [])


def results(laptop):
    """The winners, the league, who finished ahead of whom, and the winners that Past games lists."""
    listed = [game["winners"] for game in laptop.session.journal.list_games()]
    return laptop.session.state["winners"], shown(laptop, "all", date.today()), listed


REMATCH_SEATS = [
    ("join", {"player": "Di", "replaces": "Ann"}),
    ("join", {"player": "Di", "replaces": "Ben"}),
    ("join", {"player": "Di", "score": 600}),
    ("join", {"player": "Di"}),
    ("leave", {"player": "Ann"}),
    ("leave", {"player": "Ben"}),
]


@pytest.mark.parametrize(("event", "keys"), REMATCH_SEATS)
def test_seats_that_change_after_the_win_change_no_result(laptop, event, keys):
    laptop.send("game", players=["Ann", "Ben", "Cy"])
    laptop.send("out", player="Ben", left=100)
    laptop.send("out", player="Ann", left=500)
    before = results(laptop)
    assert before[0] == ["Ann"]
    laptop.send(event, **keys)
    assert results(laptop) == results(Laptop(laptop.folder)) == before


def test_someone_who_was_put_out_and_comes_back_for_the_rematch_keeps_their_place(laptop):
    laptop.send("game", players=["Ann", "Ben", "Cy"], scoring="elimination", target=100)
    laptop.send("out", player="Ann", left={"Ben": 10, "Cy": 110})
    laptop.send("out", player="Ann", left={"Ben": 110})
    before = results(laptop)
    laptop.send("join", player="Cy")
    assert results(laptop) == before


def test_a_win_that_an_earlier_release_gave_to_the_newcomer_goes_back_to_the_winner(laptop):
    laptop.play_game("Ann", "Ben")
    laptop.send("join", player="Di", replaces="Ann")
    laptop.play_game("Cy", "Ben")
    given_away = {
        "scores": {"Ann": 500, "Di": 500, "Ben": 0}, "winners": ["Di"], "rounds": 1,
        "finishers": [["Ben", False, 1, 0], ["Di", True, 0, 500]],
    }  # fmt: skip
    with closing(sqlite3.connect(laptop.folder / "games.sqlite")) as db, db:
        db.execute("UPDATE games SET summary = ? WHERE id = 1", [json.dumps(given_away)])
    assert Laptop(laptop.folder).wins == {"Ann": (1, 1), "Cy": (1, 1), "Ben": (0, 2)}
