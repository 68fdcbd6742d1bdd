"""Draws a timeline as the camera sees it.

Most of a table lies still for most of the time. So the renderer keeps a few snapshots of the picture, each with the
pieces that had been drawn when it was taken. A frame begins from the fullest snapshot that is still right, and a frame
in which nothing has moved is a snapshot as it stands.
"""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from vision.geometry import Array, Image, project

from ..arm_path import outward
from ..canvas import OBJECT, BlurAndShadow, Canvas, Sprite, pose
from ..design import CARD_MIDDLE
from ..stage import CAMERA_DISTANCE_MM
from . import people
from .layout import TableView, bearing_of
from .printed_deck import PrintedDeck
from .timeline import ArmPiece, CardPiece, Piece, Placement, PropPiece, Timeline

SNAPSHOTS = 4
SHADOW_PER_MM = np.array([0.12, 0.18])  # how far a shadow moves for each millimetre that its piece rises
SHADOW_DARKNESS = 0.3
ARM_THICKNESS_MM = 20  # An arm casts a shadow even while its hand is on the table.
THINNEST_CARD = 0.05  # the share of its width that a card on edge still shows
HAND_SHAPES = 3  # the steps from a pinch to a flat hand


class _Exposure(NamedTuple):
    """Where a piece is when the shutter closes, and where it was when the shutter opened."""

    piece: Piece
    now: Placement
    before: Placement


class TimelineRenderer:
    def __init__(self, timeline: Timeline, view: TableView, deck: PrintedDeck, top: Image, shutter_s: float) -> None:
        self._timeline = timeline
        self._view = view
        self._deck = deck
        self._table_top = top
        self._shutter_s = shutter_s
        self._parallax = np.array([0, -math.tan(math.radians(view.slant))])
        self._snapshots: list[tuple[list[_Exposure], Image]] = []  # The last is the one that was used most recently.
        self._hand_sprite = cache(people.hand_sprite)
        self._forearm_sprite = cache(people.forearm_sprite)

    def render(self, t: float) -> Image:
        """Return the picture at time `t`. While nothing moves it is the same array, so it must not be changed."""
        exposures = [_Exposure(p, p.at(t), p.at(t - self._shutter_s)) for p in self._timeline.showing(t)]
        still = next((i for i, seen in enumerate(exposures) if seen.now != seen.before), len(exposures))
        return self._drawn_on(self._snapshot(exposures[:still]), exposures[still:])

    def _snapshot(self, exposures: list[_Exposure]) -> Image:
        usable = [(drawn, image) for drawn, image in self._snapshots if drawn == exposures[: len(drawn)]]
        drawn, image = max(usable, key=lambda snapshot: len(snapshot[0]), default=([], self._table_top))
        image = self._drawn_on(image, exposures[len(drawn) :])
        others = [snapshot for snapshot in self._snapshots if snapshot[1] is not image]
        self._snapshots = [*others, (exposures, image)][-SNAPSHOTS:]
        return image

    def _drawn_on(self, image: Image, exposures: list[_Exposure]) -> Image:
        if not exposures:
            return image
        canvas = Canvas(image.copy(), self._view.matrix)
        for exposure in exposures:
            in_air = self._blur_and_shadow(exposure)
            for sprite, place in self._sprites(exposure.piece, exposure.now):
                canvas.lay(sprite, place, OBJECT, in_air)
        return canvas.image

    def _apparent_point(self, at: Placement) -> Array:
        """Return the point of the table in front of which the camera sees the piece."""
        return np.asarray(at.point + self._parallax * at.height)

    def _blur_and_shadow(self, exposure: _Exposure) -> BlurAndShadow | None:
        piece, now, before = exposure
        height = now.height + (ARM_THICKNESS_MM if isinstance(piece, ArmPiece) else 0)
        if not height and now == before:
            return None
        point = self._apparent_point(now)
        points = np.array([point, self._apparent_point(before), point + SHADOW_PER_MM * height])
        now_px, before_px, shadow_px = project(self._view.matrix, points)
        return BlurAndShadow(now_px - before_px, shadow_px - now_px, SHADOW_DARKNESS)

    def _sprites(self, piece: Piece, at: Placement) -> list[tuple[Sprite, Array]]:
        """Return the sprites of a piece with their poses. It looks larger as it rises towards the camera."""
        x, y = self._apparent_point(at)
        scale = CAMERA_DISTANCE_MM / (CAMERA_DISTANCE_MM - at.height)
        if isinstance(piece, ArmPiece):
            return self._arm_sprites(piece, at, scale * piece.person.size)
        if isinstance(piece, PropPiece):
            width, height = piece.sprite.size
            return [(piece.sprite, pose(x, y, at.angle, (width / 2, height / 2), scale))]
        assert isinstance(piece, CardPiece)
        facing = math.cos(math.radians(at.roll))
        sprite = self._deck.face(piece.name) if piece.name and facing > 0 else self._deck.back
        narrowed = np.diag([max(abs(facing), THINNEST_CARD), 1, 1])
        return [(sprite, pose(x, y, at.angle, (0, 0), scale) @ narrowed @ pose(0, 0, 0, CARD_MIDDLE))]

    def _arm_sprites(self, arm: ArmPiece, at: Placement, scale: float) -> list[tuple[Sprite, Array]]:
        point = self._apparent_point(at)
        hand_bearing = bearing_of(arm.shoulder - point) + at.angle
        to_wrist_mm = arm.grip_mm + (people.HAND_WRIST[0] - people.PINCH_X_MM) * scale
        x, y = wrist = point + outward(hand_bearing) * to_wrist_mm
        # The forearm points past the shoulder, or it would swing round when the wrist comes close to that.
        forearm_bearing = bearing_of(2 * arm.shoulder - point - wrist)
        hand = self._hand_sprite(arm.person, round(at.spread * HAND_SHAPES) / HAND_SHAPES, is_right=arm.is_right)
        forearm = self._forearm_sprite(arm.person, with_watch=arm.person.has_watch and not arm.is_right)
        lengthened = np.diag([max(1 / scale, 1), 1, 1])  # Even a child's arm must reach out of the picture.
        forearm_pose = pose(x, y, -forearm_bearing, (0, 0), scale) @ lengthened @ pose(0, 0, 0, people.FOREARM_WRIST)
        return [(forearm, forearm_pose), (hand, pose(x, y, -hand_bearing, people.HAND_WRIST, scale))]
