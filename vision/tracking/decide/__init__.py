"""Decides what observations mean. Nothing here touches a pixel or a network, and nothing is changed in place.

Start with `step`, which takes a `TableState` and an `Observation`, and returns the next state and any sightings. It
hands a reading of the pile to `at_the_pile`, a scan of the rest of the table to `away_from_pile`, and the motion of the
hands to `hand_activity` and `draws`, which weighs each `draw_visit`. The state holds two small state machines:
`pile_state` for the top card, and `round_phase` for the round.
"""
