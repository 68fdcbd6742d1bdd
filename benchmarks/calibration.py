"""How often is a card wrong at each confidence? Measured on drawn scenes from a stock that training never used."""

import argparse
from collections import Counter
from random import Random

from uno_scenes.props import Props
from uno_scenes.scenes import scene
from vision.reading import photo_scan, reader
from vision.reading.detector import CardDetector

HELD_OUT = 10**9  # training counts its seeds up from 0

parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("--scenes", type=int, default=2000)
detector, props, rng, readings = CardDetector(), Props(HELD_OUT), Random(HELD_OUT), []
for _ in range(parser.parse_args().scenes):
    drawn = scene(rng, props, 400, (80, 300))
    laid = Counter(drawn.cards)
    for seen in sorted(photo_scan.scan(detector, drawn.image).cards, key=lambda seen: -seen.confidence):
        laid[seen.card] -= 1
        readings.append((seen.confidence, seen.sure, laid[seen.card] < 0))

print(f"{len(readings)} cards read; sure is {reader.SURE} or more, with the finder's agreement")
for least in (0, 0.8, 0.9, 0.95, 0.97, 0.98, 0.99, None):
    wrong = [is_wrong for confidence, sure, is_wrong in readings if (sure if least is None else confidence >= least)]
    title = "sure" if least is None else f"from {least}"
    print(
        f"{title:10} {len(wrong) / len(readings):6.1%} of cards, {sum(wrong):3} wrong ({sum(wrong) / len(wrong):.2%})"
    )
