"""Perceives what tells the players apart: the colours of their arms, and their hands at the draw pile.

The hands network sees only the surroundings of the discard pile, and says nothing of colours. This monitor looks at a
small picture of the whole table, and takes for an arm whatever differs from the `background` there.
"""

import numpy as np

from ...geometry import Array, Box, Image
from .. import thresholds
from ..observation import ArmColours, ArmOutline, DrawPileView, HandMotion
from .arm_rays import Rays
from .background import Background
from .card_shapes import CardShape
from .draw_pile_search import DrawPileSearch
from .window import card_length

PILE_SIDE, DRAW_PILE_SIDE = 1.7, 1.1  # of the squares that hold them, in card lengths
IN_THE_WINDOW = 1.9  # a draw pile that is nearer to the discard pile than this lies wholly in its window
SURELY_DRAWING = 0.8  # a chance that the hands network gives
MOVED_CELLS = 3


class ArmMonitor:
    def __init__(self, image: Image, t: float) -> None:
        self._background = Background(image, t)
        self._search = DrawPileSearch(t)
        self._watched: CardShape | None = None  # what is taken for the draw pile
        self._draw_pile_rays: Rays | None = None
        self._idle_view: DrawPileView | None = None  # the draw pile with nothing over it
        self._arm_was_at_the_draw_pile = False
        self._no_hand_stopped_at = t

    def aim_at(self, pile_middle: Array, to_pixels: Array) -> None:
        """Say where the discard pile is. `to_pixels` is the matrix from card lengths on the table to pixels."""
        self._pile_rays = Rays(self._background, pile_middle, to_pixels)
        self._watch_the_draw_pile()

    def begin_round(self, t: float) -> None:
        self._search.begin_round(t)
        self._watch_the_draw_pile()

    def accept_the_pile(self, image: Image, t: float) -> None:
        """No hand is over the discard pile, so that is how it looks now."""
        if not self._arm_was_at_the_draw_pile:
            self._background.update(image, t)
            self._background.accept(self._cells_about(self._pile_rays, PILE_SIDE))

    def observe(self, image: Image, t: float, motion: HandMotion) -> tuple[ArmColours | None, DrawPileView | None]:
        """Return the colours of the arm at the discard pile, and what lies over the draw pile."""
        # Most frames need no look, because the pile's window has shown that nothing moved near the draw pile either.
        is_idle = motion.still and not (self._draw_pile_is_far_off or self._arm_was_at_the_draw_pile)
        view = self._idle_view
        if not is_idle or self._background.wants_a_sample(t):
            self._background.update(image, t)
            view = self._view(t)
        if not (view and _stops_there(view.arm)) or motion.card_is_held:
            self._no_hand_stopped_at = t

        is_at_the_pile = motion.pile_is_covered or motion.card_is_held or motion.card_is_coming
        is_worth_reading = is_at_the_pile and motion.has_clear_bearing and not motion.still
        colours = self._pile_rays.colours_towards(motion.bearing, motion.pile_is_covered) if is_worth_reading else None

        if not (is_at_the_pile or self._arm_was_at_the_draw_pile or motion.drawing > thresholds.LIKELY):
            self._search.look_if_due(image, t, self._pile_rays.middle, self._pile_rays.to_pixels)
        elif self._search.expects_a_draw(t) and (shape := self._shape_drawn_from(t, motion, view)):
            self._search.note_a_draw(t, shape)
            self._watch_the_draw_pile()
        if self._search.found is not self._watched:
            self._watch_the_draw_pile()
        return colours, view

    @property
    def _draw_pile_is_far_off(self) -> bool:
        return self._idle_view is not None and abs(self._idle_view.place) > IN_THE_WINDOW

    def _watch_the_draw_pile(self) -> None:
        self._watched = self._search.found
        if self._watched:
            self._draw_pile_rays = self._rays_about(self._watched)
            self._idle_view = DrawPileView(self._pile_rays.place_of(self._watched.middle), self._search.is_confirmed)

    def _shape_drawn_from(self, t: float, motion: HandMotion, view: DrawPileView | None) -> CardShape | None:
        """Return the shape at which a hand has stopped, if the hands network says that it draws or cannot tell."""
        network_is_sure = motion.drawing > SURELY_DRAWING and not motion.still
        if view and _stops_there(view.arm):
            has_stayed_far_off = self._draw_pile_is_far_off and t - self._no_hand_stopped_at >= thresholds.DRAW_STOP_S
            return self._watched if network_is_sure or has_stayed_far_off else None
        if not network_is_sure or (view and not view.still):
            return None
        shapes = self._search.around_the_pile
        return next((shape for shape in shapes if _stops_there(self._rays_about(shape).arm_over_the_middle())), None)

    def _view(self, t: float) -> DrawPileView | None:
        rays, idle_view = self._draw_pile_rays, self._idle_view
        if not (rays and idle_view):
            return None
        cells = self._cells_about(rays, DRAW_PILE_SIDE)
        is_still = int(np.count_nonzero(cells.cut(self._background.moved))) < MOVED_CELLS
        if is_still and not self._arm_was_at_the_draw_pile:
            return idle_view
        arm = rays.arm_over_the_middle()
        self._arm_was_at_the_draw_pile = arm is not None or not is_still
        if arm is None and is_still:
            self._background.accept(cells)  # the next card may lie a little differently, or show another face
            self._search.note_a_touch(t)
        return DrawPileView(idle_view.place, idle_view.confirmed, arm, is_still)

    def _rays_about(self, shape: CardShape) -> Rays:
        return Rays(self._background, shape.middle, self._pile_rays.to_pixels)

    def _cells_about(self, rays: Rays, side: float) -> Box:
        cell_px = self._background.cell_px
        return Box.about(rays.middle / cell_px, side * card_length(rays.to_pixels) / cell_px)


def _stops_there(arm: ArmOutline | None) -> bool:
    return arm is not None and arm.is_over_the_pile and not arm.reaches_past
