"""A lesson: the stored picture of one face of a taught deck, with its embeddings.

The picture is all that is needed to read the face. The embeddings are kept beside it only to save time. They are
stamped with the checksums of the networks that made them, and are made again when a release changes those networks.
"""

import zlib
from dataclasses import dataclass, replace
from functools import cache

import cv2
import numpy as np

from ... import VisionError
from ...geometry import CARD, CARD_CROP, INDEX, INDEX_CROP, Array, Crop, Image, Quad, mapping, project
from ..network import SHIPPED
from .embedding import Embedder, embedding_length

BACK = "back"  # the face under which a deck's back may be taught
PICTURE = Crop(210, 306, 21)  # 3 pixels to the millimetre, with the margin that the networks see around a card
JPEG_OPTIONS = (cv2.IMWRITE_JPEG_QUALITY, 92, cv2.IMWRITE_JPEG_SAMPLING_FACTOR, cv2.IMWRITE_JPEG_SAMPLING_FACTOR_444)
CARD_NETWORK, INDEX_NETWORK = "any-card", "any-index"


@dataclass(frozen=True)
class Lesson:
    face: str
    jpeg: bytes
    # The networks' stamp, and then 16-bit embeddings: of the face and its index upright, and of both upside down.
    # Storing them saves a tenth of the CPU time of watching a short clip or scanning 20 photos, all of it at the start.
    notes: bytes = b""

    @classmethod
    def of(cls, face: str, picture: Image) -> "Lesson":
        return cls(face, cv2.imencode(".jpg", picture, JPEG_OPTIONS)[1].tobytes())

    def decode_picture(self) -> Image:
        picture = cv2.imdecode(np.frombuffer(self.jpeg, np.uint8), cv2.IMREAD_COLOR) if self.jpeg else None
        if picture is None or picture.shape[:2] != (PICTURE.height, PICTURE.width):
            raise VisionError("the deck's picture of {face} is damaged; teach that card again", face=self.face)
        return picture

    @property
    def has_current_embeddings(self) -> bool:
        return self.notes.startswith(_network_stamp())

    @property
    def face_embeddings(self) -> Array:
        """Two rows: the embedding of the whole face upright, and upside down."""
        return self._embeddings[:, : embedding_length(CARD_CROP)]

    @property
    def index_embeddings(self) -> Array:
        """Two rows: the embedding of the index at each end of the card."""
        return self._embeddings[:, embedding_length(CARD_CROP) :]

    @property
    def _embeddings(self) -> Array:
        return np.frombuffer(self.notes, np.float16, offset=len(_network_stamp())).reshape(2, -1)


@cache
def _network_stamp() -> bytes:
    files = (SHIPPED / f"{name}.onnx" for name in (CARD_NETWORK, INDEX_NETWORK))
    return b"".join(zlib.crc32(file.read_bytes()).to_bytes(4) for file in files)


def place_of(part: Quad, inverted: bool) -> Quad:
    """Return where a part of a card, given in millimetres, is in a lesson's picture, upright or upside down."""
    return project(mapping(CARD, PICTURE.quad), CARD[2] - part if inverted else part)


class LessonEmbedder:
    """The two embedders, for whole cards and for indices. It must not be shared between threads."""

    def __init__(self) -> None:
        self.card = Embedder(CARD_NETWORK, CARD_CROP)
        self.index = Embedder(INDEX_NETWORK, INDEX_CROP)

    def with_embeddings(self, lesson: Lesson) -> Lesson:
        """Return the lesson with embeddings that today's networks made."""
        if lesson.has_current_embeddings:
            return lesson
        picture = lesson.decode_picture()
        embeddings = [
            embedder(picture, place_of(part, inverted)).embedding
            for inverted in (False, True)
            for embedder, part in ((self.card, CARD), (self.index, INDEX))
        ]
        return replace(lesson, notes=_network_stamp() + np.concatenate(embeddings).astype(np.float16).tobytes())
