"""A scripted camera at a table whose turns are followed. Ann sits south, and the others clockwise from her."""

import cmath
import math

from scorekeeper.game.parsing import parse_event
from support.scripted_camera import EAST, NORTH, SOUTH, WEST, ScriptedCamera
from vision.tracking.observation import HandMotion

SEATS = {"Ann": SOUTH, "Ben": WEST, "Cy": NORTH, "Di": EAST}


class SeatedPlayers(ScriptedCamera):
    """A scripted game that follows turns, in which each player's arm comes from their seat. It starts on a red 3."""

    def __init__(self, seats=SEATS, **more):
        super().__init__(players=seats, turns=True, **more)
        self.seats = dict(seats)
        self.start("red-3")
        self.said = []

    def take_turns(self, *turns):
        """Act out turns such as "Ann red-1" and "Ben draws"."""
        for turn in turns:
            player, what = turn.split()
            if what == "draws":
                self.reach_for_draw_pile(player)
            else:
                self.play(what, bearing=self.seats[player])

    def reach_for_draw_pile(self, player, chance=0.95):
        towards = cmath.rect(1, math.radians(self.seats[player]))
        for _ in range(5):
            self.frame(HandMotion(drawing=chance, draw_bearing=towards))
        self.wait(0.6)

    def tap(self, **event):
        """Add an event as the family would from a screen."""
        self.history.add(parse_event(event))
        self.event_writer.learn_from_corrections(self.history.add)

    def correct_last_player_to(self, player):
        self.tap(event="correct", of=self.history.game.round.last_play.event_number, set={"player": player})

    @property
    def hands(self):
        """Each player's number of cards, or None where that is in doubt."""
        game = self.history.game
        return {name: game.round.known_count(game.seating.find(name)) for name in self.seats}
