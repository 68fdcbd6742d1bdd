"""A year of made-up games with what each must give the league, worked out here with none of the product's code."""

import json
from datetime import UTC, datetime, timedelta
from random import Random

PEOPLE = ["Ann", "Ben", "Cy", "Di", "Ed", "Flo", "Zoë"]
ALSO = {"Ben": "Benny", "Zoë": "Zoe"}  # what is sometimes typed instead


class SeasonGame:
    """One game. `truth` has (won, standing, points) by person, where a lower standing is ahead; it may be empty."""

    def __init__(self, rng, at):
        self.rng, self.at, self.lines = rng, at, []
        self.scoring = rng.choice(["winner", "winner", "partners", "lowest", "wins"])
        self.target = 3 if self.scoring == "wins" else 200
        self.seats = rng.sample(PEOPLE, 4 if self.scoring == "partners" else rng.randint(2, 5))
        self.called = {one: rng.choice([one, one, one.upper(), ALSO.get(one, one)]) for one in PEOPLE}
        self.totals, self.left_early = dict.fromkeys(self.seats, 0), []
        self.say("game", players=[self.called[one] for one in self.seats], scoring=self.scoring, target=self.target)
        self.lines[0] |= {"at": at.isoformat(timespec="minutes")} if at else {}
        winners = self.play()
        self.truth = {
            one: (one in winners, self.standing(one), total if self.scoring in ("winner", "partners") else 0)
            for one, total in self.totals.items()
            if winners
        }

    def say(self, event, **keys):
        self.lines.append({"event": event, **keys})

    def standing(self, one):
        return one in self.left_early, self.totals[one] * (1 if self.scoring == "lowest" else -1)

    def leaders(self):
        return [one for one in self.seats if self.standing(one) == min(map(self.standing, self.seats))]

    def round(self):
        out = self.rng.choice(self.seats)
        side = [out, self.seats[self.seats.index(out) - 2]] if self.scoring == "partners" else [out]
        left = {one: 10 * self.rng.randint(1, 6) for one in self.seats if one not in side}
        said = {self.called[one]: points for one, points in left.items()}
        if self.rng.random() < 0.1:
            self.say("out", player=self.called[out], left=dict.fromkeys(said, 1))
            self.say("correct", of=len(self.lines), set={"left": said})
        else:
            self.say("out", player=self.called[out], left=said)
        gains = left if self.scoring == "lowest" else dict.fromkeys(side, sum(left.values()))
        for one, gain in gains.items():
            self.totals[one] += 1 if self.scoring == "wins" else gain

    def upset(self, luck):
        one = self.rng.choice(self.seats)
        if luck < 0.04:
            new = self.rng.choice([other for other in PEOPLE if other not in self.totals])
            if not any(self.called[new] == line.get("replaces") for line in self.lines):
                self.say("join", player=self.called[new], replaces=self.called[one])
                self.seats[self.seats.index(one)], self.totals[new] = new, self.totals.pop(one)
        elif luck < 0.08 and len(self.seats) > 2 and self.scoring != "partners":
            self.say("leave", player=self.called[one])
            self.seats.remove(one)
            self.left_early.append(one)
        elif 0.08 < luck < 0.12:
            self.say("rename", player=self.called[one], name=one)
            self.called[one] = one

    def is_over(self):
        reached = max(self.totals[one] for one in self.seats) >= self.target
        return reached and (self.scoring != "lowest" or len(self.leaders()) == 1)

    def play(self):
        while True:
            self.round()
            if self.is_over():
                return self.leaders()
            if (luck := self.rng.random()) > 0.98:
                return []
            if luck > 0.95:
                self.say("finish")
                return self.leaders()
            if max(self.totals.values()) < self.target:
                self.upset(luck)

    @property
    def record(self):
        return "".join(json.dumps(line) + "\n" for line in self.lines)


def year_of_games(seed, until=datetime(2027, 3, 20, tzinfo=UTC), games=400):
    """Oldest first. The first few have no date."""
    rng = Random(seed)
    ago = sorted(rng.sample(range(365 * 24 * 60), games - 5), reverse=True)
    return [SeasonGame(rng, at) for at in [None] * 5 + [until - timedelta(minutes=minutes) for minutes in ago]]


def figures(evenings):
    """Return games, wins, points, the streak, the best streak and whom they were ahead of how often, by person."""
    found = {}
    for one in PEOPLE:
        if theirs := [evening.truth for evening in evenings if one in evening.truth]:
            runs = "".join("W" if truth[one][0] else " " for truth in theirs).split(" ")
            ahead = {
                other: count
                for other in PEOPLE
                if (count := sum(other in truth and truth[one][1] < truth[other][1] for truth in theirs))
            }
            points = sum(truth[one][2] for truth in theirs)
            found[one] = (len(theirs), len("".join(runs)), points, len(runs[-1]), max(map(len, runs)), ahead)
    return found
