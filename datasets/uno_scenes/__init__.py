"""Our own drawings of UNO cards, and seeded, labelled scenes and clips made from them."""
