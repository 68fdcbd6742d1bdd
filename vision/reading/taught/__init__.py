"""Reads a deck that the family has taught, by showing each face once. The standard decks import nothing from here.

No network is trained for such a deck. A **lesson** (`lesson`) is the stored picture of one face, and a card is read by
matching it against the lessons. Each lesson gives two **candidates**, one for each way up (`candidates`).

`readers` holds the entry points. Its finder is a YOLO model for any deck, helped by `index_pairs`, and for a few extra
cards in a standard deck by `feature_matching`. `matcher` then takes each card, or each index, through these steps. Each
step costs more than the one before it, and sees fewer candidates.

1. **Embedding** (`embedding`). A network turns the crop into a vector, and the candidates are ranked by their cosine
   similarity to it. If several faces are close, the embeddings of the card's corners count too. A candidate that is
   very similar and has no rival is accepted here.
2. **Alignment** (`overlay`, with `detail` and `optical_flow`). Each candidate on the shortlist becomes a template that
   is warped onto the crop, which takes out position, slant, bend and lighting.
3. **Verification** (`verification`). A small network, the judge, sees what still differs, and says whether the two are
   the same face. Its answer and the similarity give each candidate a score.
4. **Indices** (`verification`). If a whole card still has rivals, its two indices are read by these same steps, and add
   to the scores.
5. **Close comparison** (`difference_maps`). A near tie is settled at twice the resolution, by only the places where the
   rival lessons differ from each other.
6. **Untaught faces** (`untaught_penalty`). If a face that has no lesson could pass for the winner, then the winner must
   fit closely everywhere to be sure.

Teaching (`teacher`) has steps of its own. `showing` cuts the cards out of a picture, with `card_search`, `orientation`
and `flattening`. `cut_check` says whether each cut shows a whole card, and `duplicates` refuses a face that was already
taught under another name.
"""
