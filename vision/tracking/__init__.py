"""Follows a table from frame to frame, and reports the cards that are played, taken back and drawn.

A single picture cannot tell a card that slid from one that was played unseen. Time can, because one movement of one
arm brings one card. So the tracker watches the hands as well as the cards, in two halves. `perceive` turns each frame
into an `Observation`, with pixels and networks. `decide` turns observations into `Sighting`s, with neither. `tracker`
joins the two. Time always comes from the frames and never from the clock, so a recording gives the same result at any
speed.
"""
