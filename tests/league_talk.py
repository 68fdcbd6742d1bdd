"""A table with its files, for the league's tests."""

import io
from datetime import date

from scorekeeper.game.parsing import parse_event
from scorekeeper.league.tally import Period
from scorekeeper.live.moving import Mover
from scorekeeper.live.table import Table
from scorekeeper.storage.decks import Shelf
from scorekeeper.storage.journal import Journal
from scorekeeper.storage.pictures import Pictures
from scorekeeper.views import league


class Home:
    def __init__(self, folder):
        folder.mkdir(exist_ok=True)
        self.folder, self.shelf = folder, Shelf(folder)
        self.table = Table(Journal(folder / "games.sqlite"), Pictures(folder))
        self.mover = Mover(self.table, self.shelf)

    def say(self, event, **keys):
        return self.table.submit(parse_event({"event": event, **keys}))

    def won(self, winner, *losers, **keys):
        self.say("game", players=[winner, *losers], **keys)
        return self.say("out", player=winner, left=500)

    def take(self, record):
        return self.table.import_record(io.BytesIO(record.encode()))

    def merge(self, name, into):
        self.table.change_league(lambda league: league.merge(name, into))

    def separate(self, name):
        self.table.change_league(lambda league: league.keep(league.roster.parted(name)))

    def dress(self, name, **wish):
        table = [player["name"] for player in self.table.state.get("players", ())]
        self.table.change_league(lambda league: league.keep(league.roster.dressed(name, wish, table)))

    def tally(self, period="all", today=None):
        self.table.summarise_old_games()
        return self.table.league.tallies(today or date.today())[Period(period)]

    def league(self):
        tally = self.tally()
        return league.table(self.table.league.roster, tally, Period.ALL, date.today())["players"]

    @property
    def wins(self):
        return {row["name"]: (row["wins"], row["played"]) for row in self.league()}

    @property
    def looks(self):
        return {player["name"]: (player["color"], player["animal"]) for player in self.table.state["players"]}

    def exported(self):
        return b"".join(self.mover.exported())

    def imported(self, content):
        self.mover.begin(io.BytesIO(content)).join()
        return self.table.state["moving"]

    def files(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}
