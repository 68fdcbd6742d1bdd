"""One family's deck: a random printing of the standard cards, each drawn when it is first needed."""

from random import Random

from vision.geometry import CARD, Quad

from .. import faces
from ..canvas import Sprite
from ..design import Design
from ..props import card_sprite


class PrintedDeck:
    def __init__(self, rng: Random) -> None:
        self.design = Design.random(rng)
        while self.design.letters or not self.design.border_mm:  # Few families still have these old printings.
            self.design = Design.random(rng)
        self.back = card_sprite(rng, faces.draw_back(rng, self.design))
        self._seed = rng.random()
        self._faces: dict[str, tuple[Sprite, Quad]] = {}

    def _face_and_index(self, name: str) -> tuple[Sprite, Quad]:
        if name not in self._faces:
            rng = Random(f"{self._seed} {name}")
            face, index = faces.draw_face(rng, name, self.design)
            self._faces[name] = card_sprite(rng, face, name, index), index
        return self._faces[name]

    def face(self, name: str) -> Sprite:
        return self._face_and_index(name)[0]

    def indices(self, name: str) -> tuple[Quad, Quad]:
        """Return the rectangles that the card's two corner indices fill, in its own millimetres."""
        index = self._face_and_index(name)[1]
        return index, CARD[2] - index
