"""Clips of families who play a real game of UNO, in many kinds of home and with six ways to show a round's leftovers.

A clip is made in three steps. A round is first played without pictures, by the official rules. It is then acted out on
a timeline, which gives the ground truth. Only then are frames drawn, so the truth of a clip costs almost nothing.

The game
    game           plays a round by the official rules, and adds mistakes to it
    stacking       stacks the pack so that the round is short and ends as wished

Acting it out
    timeline       where every card, arm and prop is at any time
    layout         the camera's view of the table, and the free room on it
    table          the state of the table while a clip is planned, and the truth so far
    reach          one movement of an arm, and the cards that it carries
    holding        where a player keeps their cards: out of view, in a fan, or face up on the table
    turns          playing, drawing and taking back
    dealing        the deal, the first card, and sweeping up
    endings        the ways to show leftovers, with their geometry in `spreads`
    interruptions  what else happens at a table, such as snacks and a cat
    rounds         puts all those together, move by move

Pictures
    printed_deck   the faces and the back of one deck
    people         each player's skin and sleeve
    furnishings    table tops, and the things that stand on them
    renderer       draws the timeline at a given time
    camera_faults  what a cheap camera does to the picture

Whole clips
    kinds          what sets each home and each evening apart
    clips          plans a clip from a seed, and writes it
"""
