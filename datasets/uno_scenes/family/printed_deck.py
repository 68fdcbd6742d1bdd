"""One family's deck: a random printing of the standard cards, or a made-up deck. A face is drawn when first needed."""

from random import Random

from vision.geometry import CARD, Quad

from .. import faces
from ..canvas import Sprite
from ..decks import DrawnDeck
from ..design import Design
from ..props import card_sprite


class PrintedDeck:
    def __init__(self, rng: Random, made_up: DrawnDeck | None = None) -> None:
        """A made-up deck must have indices, because leftovers are spread so that one of each card shows."""
        self._made_up = made_up
        self.design = Design.random(rng)
        while self.design.letters or not self.design.border_mm:  # Few families still have these old printings.
            self.design = Design.random(rng)
        self.back = card_sprite(rng, faces.draw_back(rng, self.design))
        self._seed = rng.random()
        self._faces: dict[str, tuple[Sprite, Quad]] = {}

    def _face_and_index(self, name: str) -> tuple[Sprite, Quad]:
        if name not in self._faces:
            rng = Random(f"{self._seed} {name}")
            face, index = self._made_up.draw(name) if self._made_up else faces.draw_face(rng, name, self.design)
            assert index is not None
            self._faces[name] = card_sprite(rng, face, name, index), index
        return self._faces[name]

    def face(self, name: str) -> Sprite:
        return self._face_and_index(name)[0]

    def indices(self, name: str) -> tuple[Quad, Quad]:
        """Return the rectangles that the card's two corner indices fill, in its own millimetres."""
        index = self._face_and_index(name)[1]
        return index, CARD[2] - index
