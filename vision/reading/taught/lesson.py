"""A lesson: one straightened picture of a face, and what today's networks make of it."""

import zlib
from dataclasses import dataclass, replace
from functools import cache, cached_property

import cv2
import numpy as np

from ... import VisionError
from ...geometry import CARD, CARD_CROP, INDEX, INDEX_CROP, Array, Crop, Image, Quad, mapping, project
from ..network import SHIPPED
from .embedding import Embedder, likeness_length

BACK = "back"  # the face under which a deck's back may be taught
PICTURE = Crop(210, 306, 21)  # 3 pixels to the millimetre, with the margin that the networks see around a card
JPEG = (cv2.IMWRITE_JPEG_QUALITY, 92, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)
NETWORKS = ("any-card", "any-index")


@dataclass(frozen=True)
class Lesson:
    face: str
    jpeg: bytes
    notes: bytes = b""  # its likenesses, which save start-up time and are good only for the networks that made them

    @classmethod
    def of(cls, face: str, picture: Image) -> "Lesson":
        return cls(face, cv2.imencode(".jpg", picture, JPEG)[1].tobytes())

    @cached_property
    def picture(self) -> Image:
        picture = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR) if self.jpeg else None
        if picture is None or picture.shape[:2] != (PICTURE.height, PICTURE.width):
            raise VisionError("the deck's picture of {face} is damaged; teach that card again", face=self.face)
        return picture

    @property
    def is_studied(self) -> bool:
        return self.notes.startswith(_stamp())

    @property
    def _likenesses(self) -> Array:
        """A row for each way up: the likeness of the face, and then that of its corner."""
        return np.frombuffer(self.notes, np.float16, offset=len(_stamp())).reshape(2, -1)

    @property
    def face_likenesses(self) -> Array:
        return self._likenesses[:, : likeness_length(CARD_CROP)]

    @property
    def corner_likenesses(self) -> Array:
        return self._likenesses[:, likeness_length(CARD_CROP) :]


@cache
def _stamp() -> bytes:
    weights = ((SHIPPED / f"{name}.onnx").read_bytes() for name in NETWORKS)
    return b"".join(zlib.crc32(one).to_bytes(4) for one in weights)


def place_of(part: Quad, inverted: bool) -> Quad:
    """Return where a part of a card is in a lesson's picture."""
    return project(mapping(CARD, PICTURE.quad), CARD[2] - part if inverted else part)


class LessonEmbedder:
    """Not to be shared between threads."""

    def __init__(self) -> None:
        self.card, self.index = Embedder(NETWORKS[0], CARD_CROP), Embedder(NETWORKS[1], INDEX_CROP)

    def studied(self, lesson: Lesson) -> Lesson:
        if lesson.is_studied:
            return lesson
        likenesses = [
            likener(lesson.picture, place_of(part, inverted)).likeness
            for inverted in (False, True)
            for likener, part in ((self.card, CARD), (self.index, INDEX))
        ]
        return replace(lesson, notes=_stamp() + np.concatenate(likenesses).astype(np.float16).tobytes())
