"""Each screen's language. A page follows its browser, or what was chosen on it, and names that in each of its calls."""

from collections.abc import Iterator
from typing import Any

from flask import Blueprint, Flask, has_request_context, redirect, request
from flask.json.provider import DefaultJSONProvider
from werkzeug import Response

from ..language import CODES, ENGLISH, Language, Text, language, say
from ..language.catalogues import for_a_page, name_of

blueprint = Blueprint("languages", __name__)

COOKIE = "uno-language"
COOKIE_S = 400 * 24 * 3600  # the most that browsers allow


def _of_the_browser() -> Iterator[str]:
    """In its own order: "de-AT, en" is German, though only English matches exactly."""
    for asked, quality in request.accept_languages:
        if quality:
            yield from (asked.replace("-", "_"), asked.partition("-")[0].lower())


def spoken() -> Language:
    """A program gets English unless it asks with `lang`, whatever its HTTP library says that it accepts."""
    if not has_request_context():
        return ENGLISH
    wishes = [request.args.get("lang")]
    if not request.path.startswith("/api/"):
        wishes += [request.cookies.get(COOKIE), *_of_the_browser()]
    return language(next((code for code in wishes if code in CODES), ENGLISH.code))


class Translating(DefaultJSONProvider):
    sort_keys = False  # scores are in seating order

    def dumps(self, obj: Any, **options: Any) -> str:
        return super().dumps(spoken().throughout(obj), **options)


def _texts(value: object) -> Iterator[Text]:
    if isinstance(value, Text):
        yield value
    for item in value.values() if isinstance(value, dict) else value if isinstance(value, list) else ():
        yield from _texts(item)


def _words_for_scripts(nouns: object = None) -> dict[str, object]:
    """`nouns` is JSON that holds the texts with which a page's own sentences may have to agree."""
    words = spoken()
    genders = {words(text): gender for text in _texts(nouns) if (gender := words.gender(text))}
    offered = [(code, name_of(code)) for code in CODES]
    return for_a_page(words.code) | {"genders": genders, "offered": offered, "chosen": request.cookies.get(COOKIE)}


@blueprint.get("/language")
def choose() -> Response:
    """The cookie is set here because Safari forgets within a week one that a script has set."""
    response, code = redirect("/"), request.args.get("code")
    if code in CODES:
        response.set_cookie(COOKIE, code, COOKIE_S, httponly=True, samesite="Lax")
    else:
        response.delete_cookie(COOKIE)
    return response


def install(app: Flask) -> None:
    app.json = Translating(app)
    app.register_blueprint(blueprint)
    app.jinja_env.finalize = lambda value: spoken()(value) if isinstance(value, Text) else value
    app.jinja_env.globals.update(say=say, spoken=spoken, words_for_scripts=_words_for_scripts)
