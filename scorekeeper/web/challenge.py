"""Judges a challenge from a photo of the accused player's hand.

Hands are secret. The photo and the cards in it live only as long as this request, and only a verdict leaves it.
"""

import io

from flask import Blueprint, Response, abort, jsonify, request

from vision.frames import photos

from ..game import calls
from ..game.cards import parse_card
from ..game.events import Kind
from ..game.parsing import parse_event
from ..game.state import Game
from ..language import say
from ..session.game_session import GameSession
from .services import services
from .uploads import A_PHOTO, MAX_PHOTO_BYTES, large_body

blueprint = Blueprint("challenge", __name__, url_prefix="/api")


def _challenged_game(session: GameSession) -> Game:
    """Return the game, if the challenged play is still its last. Both are the current ones by default."""
    game = session.history.game
    is_same_game = request.args.get("game", session.game_id, int) == session.game_id
    if is_same_game and game and game.round:
        last_play = game.round.last_play.event_number
        if request.args.get("of", last_play, int) == last_play:
            return game
    abort(409, say("Play has moved on, so it is too late to challenge."))


@blueprint.post("/challenge")
def challenge_by_photo() -> Response:
    # The arguments are parsed first, so that a bad one is refused before the photo is read.
    color, event_id = request.args.get("color"), request.args.get("id")
    challenge = parse_event({"event": Kind.CHALLENGE, "hand": [], "color": color, "id": event_id})
    with large_body(MAX_PHOTO_BYTES, A_PHOTO) as data:
        scan, _ = services().photo_reader.read(lambda: photos.load(io.BytesIO(data)))
    session = services().session
    with session.lock:
        game = _challenged_game(session)
        sure_cards = [seen.card for seen in scan.cards if seen.sure and parse_card(seen.card) in game.rules.deck]
        unsure_count = len(scan.cards) - len(sure_cards) + len(scan.unread)
        event = parse_event(challenge.to_json() | {"hand": sure_cards})
        if doubt := calls.doubt_about_hand(game, event, unsure_count):
            return jsonify(doubt=doubt)
        return jsonify(session.submit(event))
