"""The product inside the test's own process, so that a test can land cards as the camera's thread does."""

import numpy as np

from scorekeeper.assembly import assemble
from scorekeeper.game.parsing import parse_event
from scorekeeper.web.app import create_app
from support.harness import HOST, PLAYERS, photo_of
from vision.frames import photos


def grey_frames(*times):
    """Frames that can be told apart: each is 40 lighter than the last."""
    return [(t, np.full((200, 200, 3), 40 * number, np.uint8)) for number, t in enumerate(times)]


class InProcessServer:
    def __init__(self, folder):
        services = assemble(folder, "127.0.0.1", other_host_names=[HOST], camera="none")
        self.session, self.key, self.app = services.session, services.access.key, create_app(services)
        self.get = self.app.test_client().get
        if not self.session.game_id:
            self.send("game", players=PLAYERS)

    def send(self, event, **keys):
        return self.session.submit(parse_event({"event": event, **keys}))

    def submit_seen_card(self, card):
        """Submit the card with its picture, and return the event."""
        picture = self.session.pictures.add(photos.jpeg(photo_of([card], size=(160, 224)), 224))
        kind = "play" if self.session.state["top"] else "start"
        event = parse_event({"event": kind, "card": card, "camera": True, "picture": picture})
        self.session.submit(event)
        return event

    def keep_replay(self, event, frames=None, others=("blue-1", "green-2")):
        self.session.keep_replay(event, frames or grey_frames(7, 7.1, 7.3), [str(event.card), *others], photos.jpeg)

    def land_card(self, card, **more):
        event = self.submit_seen_card(card)
        self.keep_replay(event, **more)
        return event.evidence.picture

    def frames(self, picture):
        return self.get(f"/api/replays/{picture}").json["frames"]

    def plays(self):
        """The first round, oldest first."""
        return self.get("/api/timeline/1").json["plays"][::-1]
