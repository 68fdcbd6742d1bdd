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


def shown(home, period, today=TODAY):
    tally, who = home.tally(period, today), {one.casefold(): one for one in PEOPLE}
    found = {key: tally.figures_of(key) for _, key in tally.ranking()}
    return {
        who[key]: (
            one.played, one.wins, one.points, one.streak, one.best_streak,
            {who[rival]: ahead for rival, ahead, _ in tally.head_to_head(key) if ahead},
        )
        for key, one in found.items()
    }  # fmt: skip


def test_a_year_of_games_adds_up_as_it_does_on_paper(home, in_auckland):
    year, rng = year_of_games(seed=1), Random(1)
    dated, latest = year[5:-30], year[-30:]
    home.import_record("".join(one.record for one in year[:5] + rng.sample(dated, len(dated))))
    for name, other in OTHER_SPELLINGS.items():
        home.merge(other, name)

    def agrees(home, today=TODAY):
        days = [(one, one.at.astimezone(in_auckland).date()) for one in year if one.at]
        assert shown(home, "all", today) == expected_figures(year)
        assert shown(home, "year", today) == expected_figures([one for one, day in days if day.year == today.year])
        month = [one for one, day in days if day.replace(day=1) == today.replace(day=1)]
        assert shown(home, "month", today) == expected_figures(month) != {}

    del year[-30:]
    for evening in latest:  # these are played at the table, and the league is looked at in between
        for line in evening.lines:
            home.send(**line)
            home.tally(today=TODAY)
        year.append(evening)
        assert shown(home, "all") == expected_figures(year)
    agrees(home)
    home.session.delete(home.session.game_id - 3)
    del year[-4]
    for month in range(4, 16):
        agrees(home, date(2026 + (month > 12), (month - 1) % 12 + 1, 15))
    agrees(Laptop(home.folder))


def test_the_last_evening_of_the_year_is_the_familys_own(home, in_auckland):
    home.play_game("Ann", "Ben", at="2026-12-31T10:59:00+00:00")
    home.play_game("Ben", "Ann", at="2026-12-31T11:00:00+00:00")
    home.play_game("Cy", "Ann", at="2027-01-01")
    home.play_game("Di", "Ann", at="last summer")
    assert [key for _, key in home.tally("year", date(2027, 1, 1)).ranking()] == ["ben", "cy", "ann"]
    assert home.wins["Di"] == (1, 1)


def test_a_win_that_is_undone_played_on_or_given_to_another_counts_as_it_now_stands(home):
    home.play_game("Ann", "Ben")
    assert home.wins == {"Ann": (1, 1), "Ben": (0, 1)}
    home.send("correct", round=1, set={"player": "Ben"})
    assert home.wins == {"Ann": (0, 1), "Ben": (1, 1)}
    home.send("change", target=600)
    assert home.wins == {}
    home.send("finish", winners=["Ann"])
    assert (home.wins, home.tally().head_to_head("ann")) == ({"Ann": (1, 1), "Ben": (0, 1)}, [("ben", 1, 0)])
    home.send("undo")
    assert home.wins == {}


def test_a_game_given_up_at_nothing_all_is_no_win_but_a_result_that_is_only_told_is_one(home):
    home.send("game", players=["Ann", "Ben"])
    assert (home.send("finish")["winners"], home.wins) == (["Ann", "Ben"], {})
    home.send("game", players=["Ann", "Ben"])
    home.send("finish", winners=["Ben"])
    assert home.wins == {"Ben": (1, 1), "Ann": (0, 1)}


def test_someone_who_was_never_dealt_in_has_not_lost(home):
    home.send("game", players=["Ann", "Ben", "Cy"])
    home.send("sit-out", player="Cy")
    home.send("out", player="Ann", left=500)
    home.send("join", player="Di")
    assert home.wins == {"Ann": (1, 1), "Ben": (0, 1)}


def test_whoever_lasts_longer_under_elimination_is_ahead_and_nobody_gets_points(home):
    home.send("game", players=["Ann", "Ben", "Cy"], scoring="elimination", target=100)
    home.send("out", player="Ann", left={"Ben": 100, "Cy": 5})
    home.send("out", player="Ann", left={"Cy": 300})
    assert home.tally().head_to_head("cy") == [("ann", 0, 1), ("ben", 1, 0)]
    assert [row["points"] for row in home.league()] == [0, 0, 0]


def test_a_merge_lasts_and_undoing_it_restores_everything(home):
    for winner in ("Sam", "Sammy", "Samuel"):
        home.play_game(winner, "Ann")
    apart = home.league()
    home.merge("Sammy", "Sam")
    once = home.league()
    home.merge("Sam", "Samuel")
    assert Laptop(home.folder).wins == {"Samuel": (3, 3), "Ann": (0, 3)}
    home.separate("Sam")
    assert home.league() == once
    home.separate("Sammy")
    assert home.league() == apart


def test_two_who_have_shared_a_game_are_not_one_even_through_another_name(home):
    home.play_game("Sam", "Ann")
    home.play_game("Annie", "Ben")
    home.merge("Ann", "Annie")
    with pytest.raises(RecordError, match="same game"):
        home.merge("Sam", "Annie")
    assert home.session.league.never_played_with("Sam") == {"ben"}


def test_two_spellings_that_sit_down_together_are_two_people_after_all(home):
    home.play_game("Sam", "Ann")
    home.play_game("Sammy", "Ann")
    home.merge("Sammy", "Sam")
    home.play_game("Sam", "Sammy")
    assert home.wins == {"Sam": (2, 2), "Sammy": (1, 2), "Ann": (0, 2)}


def test_a_deleted_game_leaves_no_name_behind(home):
    home.play_game("Ann", "Ben")
    home.play_game("Visitor", "Ann")
    home.send("rename", player="Visitor", name="Guest")
    home.session.delete(2)
    assert home.wins == {"Ann": (1, 1), "Ben": (0, 1)}
    assert not any(name in content for content in home.files().values() for name in (b"Visitor", b"Guest"))


def test_a_game_that_is_set_aside_does_not_count(home):
    home.play_game("Ann", "Ben")
    home.play_game("Ben", "Ann")
    with closing(sqlite3.connect(home.folder / "games.sqlite")) as db, db:
        db.execute("UPDATE events SET line = '{' WHERE game = 1 AND number = 2")
    with pytest.raises(DamagedGame):
        home.session.history_of(1)
    assert home.wins == {"Ben": (1, 1), "Ann": (0, 1)}


@pytest.mark.parametrize("stored", ["format-1.sqlite", "format-2.sqlite", "format-1-odd-games.sqlite"])
def test_the_games_of_earlier_releases_count_and_are_replayed_for_it_only_once(tmp_path, stored):
    shutil.copy(DATA / stored, tmp_path / "games.sqlite")
    home = Laptop(tmp_path)
    listed = [game for game in home.session.journal.list_games() if game["rounds"] or any(game["scores"].values())]
    winners = [name for game in listed for name in game["winners"]]
    assert {name: wins for name, (wins, _) in home.wins.items() if wins} == {one: winners.count(one) for one in winners}
    assert (bool(winners), Laptop(tmp_path).session.league.unsummarised_games()) == (True, [])


def results(home):
    """The winners, the league, who finished ahead of whom, and the winners that Past games lists."""
    listed = [game["winners"] for game in home.session.journal.list_games()]
    return home.session.state["winners"], shown(home, "all", date.today()), listed


REMATCH_SEATS = [
    ("join", {"player": "Di", "replaces": "Ann"}),
    ("join", {"player": "Di", "replaces": "Ben"}),
    ("join", {"player": "Di", "score": 600}),
    ("join", {"player": "Di"}),
    ("leave", {"player": "Ann"}),
    ("leave", {"player": "Ben"}),
]


@pytest.mark.parametrize(("event", "keys"), REMATCH_SEATS)
def test_seats_that_change_after_the_win_change_no_result(home, event, keys):
    home.send("game", players=["Ann", "Ben", "Cy"])
    home.send("out", player="Ben", left=100)
    home.send("out", player="Ann", left=500)
    before = results(home)
    assert before[0] == ["Ann"]
    home.send(event, **keys)
    assert results(home) == results(Laptop(home.folder)) == before


def test_someone_who_was_put_out_and_comes_back_for_the_rematch_keeps_their_place(home):
    home.send("game", players=["Ann", "Ben", "Cy"], scoring="elimination", target=100)
    home.send("out", player="Ann", left={"Ben": 10, "Cy": 110})
    home.send("out", player="Ann", left={"Ben": 110})
    before = results(home)
    home.send("join", player="Cy")
    assert results(home) == before


def test_a_win_that_an_earlier_release_gave_to_the_newcomer_goes_back_to_the_winner(home):
    home.play_game("Ann", "Ben")
    home.send("join", player="Di", replaces="Ann")
    home.play_game("Cy", "Ben")
    given_away = {
        "scores": {"Ann": 500, "Di": 500, "Ben": 0}, "winners": ["Di"], "rounds": 1,
        "finishers": [["Ben", False, 1, 0], ["Di", True, 0, 500]],
    }  # fmt: skip
    with closing(sqlite3.connect(home.folder / "games.sqlite")) as db, db:
        db.execute("UPDATE games SET summary = ? WHERE id = 1", [json.dumps(given_away)])
    assert Laptop(home.folder).wins == {"Ann": (1, 1), "Cy": (1, 1), "Ben": (0, 2)}
