"""Finds and names the cards in one picture. Nothing here knows about time, or about the rules.

Reading has two stages, each with small networks that `network` runs:

1. The **finder** (`finder`, `pose`) is a YOLO model. It returns a `Detection`, which is a quad and a score, for each
   whole card and for each index, the small symbol in a card's corner. It does not say which card it is.
2. A **reader** (`reader`, `labels`) straightens one quad into a crop, and returns a `Reading`: a probability for each
   card name, a corrected quad, and whether something covers the card. One reader is for whole cards, and another for
   indices. `Reading.sure` decides whether a card is shown without a question mark.

`Readers` (in `detector`) holds a finder and the two readers. The standard decks have classifiers that were trained on
their faces. A deck that the family has taught gets its `Readers` from the `taught` package. `CardDetector` runs both
stages with either kind, and the live tracker calls it directly.

The **photo scan** (`photo_scan`) reads a still picture in which the cards may have any size, and may overlap. It finds
the cards that lie free (`whole_cards`, with `outlines` for a taught deck), then covered cards by their indices
(`covered_indices`), and then ink that no card explains (`stray_ink`). `card_groups` says which of them lie together,
`mirror` notices a mirrored picture, and `marks` draws a result on its picture.
"""
