"""A year of random games, with the league figures that they must give.

The expected figures are worked out here with none of the product's code, so that they check it independently. The games
have what makes a league hard to add up: names in several spellings, corrected scores, players who leave or hand over
their seat, and games that are stopped early or never finished.
"""

import json
from datetime import UTC, datetime, timedelta
from random import Random
from typing import NamedTuple

PEOPLE = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Zoë"]
OTHER_SPELLINGS = {"Ben": "Benny", "Zoë": "Zoe"}  # the other spellings that are sometimes typed
UNDATED_GAMES = 5
MINUTES_IN_A_YEAR = 365 * 24 * 60

# After each round, one random number from 0 to 1 decides what else happens.
HAND_OVER_BELOW = 0.04
LEAVE_BELOW = 0.08
RENAME_BELOW = 0.12
FINISH_EARLY_ABOVE = 0.95
ABANDON_ABOVE = 0.98

CORRECTION_CHANCE = 0.1


class ExpectedResult(NamedTuple):
    won: bool
    standing: tuple[bool, int]  # the lower of two is ahead
    points: int


class SeasonGame:
    """One random game. `lines` is its record, and `expected` has each person's result if it was finished."""

    def __init__(self, rng, at):
        self.rng = rng
        self.at = at
        self.lines = []
        self.scoring = rng.choice(["winner", "winner", "partners", "lowest", "wins"])
        self.target = 3 if self.scoring == "wins" else 200
        self.seats = rng.sample(PEOPLE, 4 if self.scoring == "partners" else rng.randint(2, 5))
        self.spelling = {
            person: rng.choice([person, person, person.upper(), OTHER_SPELLINGS.get(person, person)])
            for person in PEOPLE
        }
        self.totals = dict.fromkeys(self.seats, 0)
        self.left_early = []

        names = [self.spelling[person] for person in self.seats]
        self.write("game", players=names, scoring=self.scoring, target=self.target)
        if at:
            self.lines[0]["at"] = at.isoformat(timespec="minutes")
        winners = self.play()
        self.expected = {person: self.result_of(person, winners) for person in self.totals} if winners else {}

    @property
    def record(self):
        return "".join(json.dumps(line) + "\n" for line in self.lines)

    def write(self, event, **keys):
        self.lines.append({"event": event, **keys})

    def standing(self, person):
        total = self.totals[person]
        return person in self.left_early, total if self.scoring == "lowest" else -total

    def leaders(self):
        best = min(map(self.standing, self.seats))
        return [person for person in self.seats if self.standing(person) == best]

    def result_of(self, person, winners):
        points = self.totals[person] if self.scoring in ("winner", "partners") else 0
        return ExpectedResult(person in winners, self.standing(person), points)

    def is_over(self):
        target_is_reached = max(self.totals[person] for person in self.seats) >= self.target
        tie_plays_on = self.scoring == "lowest" and len(self.leaders()) > 1
        return target_is_reached and not tie_plays_on

    def play(self):
        """Play the game, and return its winners. There are none if it is abandoned."""
        while True:
            self.play_round()
            if self.is_over():
                return self.leaders()
            luck = self.rng.random()
            if luck > ABANDON_ABOVE:
                return []
            if luck > FINISH_EARLY_ABOVE:
                self.write("finish")
                return self.leaders()
            if max(self.totals.values()) < self.target:
                self.maybe_change_players(luck)

    def play_round(self):
        winner = self.rng.choice(self.seats)
        winning_side = [winner]
        if self.scoring == "partners":
            winning_side.append(self.seats[self.seats.index(winner) - 2])
        leftovers = {person: 10 * self.rng.randint(1, 6) for person in self.seats if person not in winning_side}

        by_spelling = {self.spelling[person]: points for person, points in leftovers.items()}
        if self.rng.random() < CORRECTION_CHANCE:
            self.write("out", player=self.spelling[winner], left=dict.fromkeys(by_spelling, 1))
            self.write("correct", of=len(self.lines), set={"left": by_spelling})
        else:
            self.write("out", player=self.spelling[winner], left=by_spelling)

        gains = leftovers if self.scoring == "lowest" else dict.fromkeys(winning_side, sum(leftovers.values()))
        for person, gain in gains.items():
            self.totals[person] += 1 if self.scoring == "wins" else gain

    def maybe_change_players(self, luck):
        person = self.rng.choice(self.seats)
        someone_may_leave = len(self.seats) > 2 and self.scoring != "partners"
        if luck < HAND_OVER_BELOW:
            self.hand_over_seat(person)
        elif luck < LEAVE_BELOW and someone_may_leave:
            self.write("leave", player=self.spelling[person])
            self.seats.remove(person)
            self.left_early.append(person)
        elif LEAVE_BELOW < luck < RENAME_BELOW:
            self.write("rename", player=self.spelling[person], name=person)
            self.spelling[person] = person

    def hand_over_seat(self, person):
        newcomer = self.rng.choice([other for other in PEOPLE if other not in self.totals])
        was_replaced_earlier = any(line.get("replaces") == self.spelling[newcomer] for line in self.lines)
        if not was_replaced_earlier:
            self.write("join", player=self.spelling[newcomer], replaces=self.spelling[person])
            self.seats[self.seats.index(person)] = newcomer
            self.totals[newcomer] = self.totals.pop(person)


def year_of_games(seed, until=datetime(2027, 3, 20, tzinfo=UTC), games=400):
    """Return games from the year before `until`, oldest first. The first few have no date."""
    rng = Random(seed)
    minutes_ago = sorted(rng.sample(range(MINUTES_IN_A_YEAR), games - UNDATED_GAMES), reverse=True)
    dates = [None] * UNDATED_GAMES + [until - timedelta(minutes=minutes) for minutes in minutes_ago]
    return [SeasonGame(rng, at) for at in dates]


def expected_figures(games):
    """Return, for each person: games, wins, points, streak, best streak, and how often they beat each rival."""
    by_person = {}
    for person in PEOPLE:
        their_games = [game.expected for game in games if person in game.expected]
        if their_games:
            by_person[person] = _figures_of(person, their_games)
    return by_person


def _figures_of(person, their_games):
    streaks = [0]  # the length of each run of wins; a defeat begins a new one
    for results in their_games:
        if results[person].won:
            streaks[-1] += 1
        else:
            streaks.append(0)

    ahead_of = {}
    for results in their_games:
        for rival, rival_result in results.items():
            if results[person].standing < rival_result.standing:
                ahead_of[rival] = ahead_of.get(rival, 0) + 1

    points = sum(results[person].points for results in their_games)
    return len(their_games), sum(streaks), points, streaks[-1], max(streaks), ahead_of
