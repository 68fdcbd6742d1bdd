"""The colours of one reach, from those of its frames."""

from collections.abc import Iterable, Sequence
from statistics import median

from ..observation import ArmColours, Colour


def _median_colour(colours: Iterable[Colour | None]) -> Colour | None:
    seen = [colour for colour in colours if colour]
    if not seen:
        return None
    lightness, redness, yellowness = map(median, zip(*seen, strict=True))
    return lightness, redness, yellowness


def typical_colours(frames: Sequence[ArmColours]) -> ArmColours:
    """Return the medians, since in any one frame the arm may be a blur, or a card may pass for a part of it."""
    return ArmColours(_median_colour(one.hand for one in frames), _median_colour(one.sleeve for one in frames))
