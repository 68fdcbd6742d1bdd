"""Turns frames into observations. All of the tracker's work on pixels, and all its use of networks, is here.

`pile_monitor` watches the pile in every frame: it cuts a `window` about it, asks the `hands` network what moved there,
and reads the cards when a hand has let go. It keeps the eventful frames in a `frame_buffer`, for a `second_look`.
`arm_monitor` adds what tells the players apart. Against a `background` of the bare table, `arm_rays` reads the colours
and the outline of an arm. `draw_pile_search` picks the draw pile from the `card_shapes` that lie about.
`table_scan` watches the rest of the table a few times a second, and reads wherever its `change_map` shows that
something has come to rest. `stack_check` tells a dropped hand from one card, and `leftover_scan` reads every card on
the table while a round is being counted.
"""
