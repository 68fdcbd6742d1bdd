"""From a camera's frames to the game's events.

`pipeline` is the whole of that path, and everything that referees uses it: the server, `uno demo`, `uno watch` and
the tests. It hands frames to the tracker, applies `doubts` to what is sighted, and has `event_writer` add the events to
a `game_record`. For a live camera, `camera_choice` opens the source, `camera_thread` feeds its frames to the pipeline,
and `status` tells the family how that is going. `photo_reader` and `leftovers` read single pictures, for counting.
`seat_keeper` carries the seats through a restart, and into a rematch.
"""
