"""How often is a card wrong at each confidence? Measured on drawn scenes with cards that training never used."""

import argparse
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from uno_scenes.props import Props
from uno_scenes.scenes import scene
from vision.reading import photo_scan, reader
from vision.reading.detector import CardDetector

HELD_OUT_SEED = 10**9  # training counts its seeds up from 0
SCENE_PX = 400
CARD_PX = (80, 300)
CONFIDENCE_LEVELS = (0, 0.8, 0.9, 0.95, 0.97, 0.98, 0.99)


class CheckedCard(NamedTuple):
    confidence: float
    sure: bool
    wrong: bool


def scan_scenes(count: int) -> Iterator[CheckedCard]:
    """Yield every card that is read. If a name is read more often than it lies there, the least confident are wrong."""
    detector = CardDetector()
    props = Props(HELD_OUT_SEED)
    rng = Random(HELD_OUT_SEED)
    for _ in range(count):
        drawn = scene(rng, props, SCENE_PX, CARD_PX)
        unmatched = Counter(drawn.cards)
        for card in sorted(photo_scan.scan(detector, drawn.image).cards, key=lambda card: -card.confidence):
            unmatched[card.card] -= 1
            yield CheckedCard(card.confidence, card.sure, wrong=unmatched[card.card] < 0)


def print_row(title: str, cards: list[CheckedCard], total: int) -> None:
    wrong = sum(card.wrong for card in cards)
    print(f"{title:10} {len(cards) / total:6.1%} of cards, {wrong:3} wrong ({wrong / len(cards):.2%})")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--scenes", type=int, default=2000)
    cards = list(scan_scenes(parser.parse_args().scenes))
    print(f"{len(cards)} cards read; sure is {reader.SURE} or more, with the finder's agreement")
    for level in CONFIDENCE_LEVELS:
        print_row(f"from {level}", [card for card in cards if card.confidence >= level], len(cards))
    print_row("sure", [card for card in cards if card.sure], len(cards))


if __name__ == "__main__":
    main()
