"""Teaches a drawn deck over HTTP as its screen would, and counts a photo of its cards."""

from support.harness import jpeg, lesson_of, photo_of
from uno_scenes.lessons import held_out_deck

NEON = held_out_deck(1)  # dark cards, of which the standard reader can name none


class TeachingScreen:
    """One deck on a server, as its screen would use it."""

    def __init__(self, server, edition="classic", **more):
        self.server, self.id = server, server.post("/api/decks", json={"edition": edition, **more}).json()["id"]
        self.path = f"/api/decks/{self.id}"

    @property
    def view(self):
        return self.server.get(self.path).json()

    def show(self, photo, ask=""):
        answer = self.server.post(f"{self.path}/photo?ask={ask}", data=photo)
        assert answer.status_code == 200, answer.text
        return self.names

    @property
    def names(self):
        return [card["face"] for card in self.view["batch"]["cards"] if card["new"]]

    def tap(self, do, **keys):
        return self.server.post(self.path, json={"do": do, "batch": (self.view["batch"] or {}).get("id"), **keys})

    def teach(self, faces):
        self.show(lesson_of(faces, NEON))
        for card, face in zip(self.view["batch"]["cards"], faces, strict=True):
            self.tap("name", number=card["number"], face=face)
        assert self.tap("keep").json()["told"] == f"Learned {len(faces)}."
        return self


def cards_in(count):
    return [(card["card"], not card["doubt"]) for part in count["heaps"][0]["parts"] for card in part["cards"]]


def photographed(server, cards, deck=None):
    """Return the cards that a count finds in a photo, and whether each is sure."""
    server.count(1, "open", winner=0)
    photo = jpeg(photo_of(cards, deck=deck))
    (count,) = server.post(f"/api/counts/1/photo?game={server.state['game']}", data=photo).json()["counts"]
    return sorted(cards_in(count))
