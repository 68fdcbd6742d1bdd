"""Chooses each request's language, and translates the response into it.

A page follows its browser, or the language that was chosen on it, and names that language in each of its API calls.
Routes do not translate. They return `Text` values, which are translated as the JSON or the template is written out.
"""

from collections.abc import Iterator
from typing import Any

from flask import Blueprint, Flask, has_request_context, redirect, request
from flask.json.provider import DefaultJSONProvider
from werkzeug import Response

from ..language import CODES, ENGLISH, Language, Text, language, say
from ..language.catalogues import catalogue_for_scripts, native_name

blueprint = Blueprint("languages", __name__)

COOKIE = "uno-language"
COOKIE_S = 400 * 24 * 3600  # the most that browsers allow


def _browser_languages() -> Iterator[str]:
    """Keep the browser's own order. For "de-AT, en" German comes first, although only English matches exactly."""
    for tag, quality in request.accept_languages:
        if quality:
            yield tag.replace("-", "_")
            yield tag.partition("-")[0].lower()


def request_language() -> Language:
    """An API call gets English unless it asks with `lang`, whatever its HTTP library says that it accepts."""
    if not has_request_context():
        return ENGLISH
    preferences = [request.args.get("lang")]
    if not request.path.startswith("/api/"):
        preferences += [request.cookies.get(COOKIE), *_browser_languages()]
    return language(next((code for code in preferences if code in CODES), ENGLISH.code))


class TranslatingJsonProvider(DefaultJSONProvider):
    sort_keys = False  # scores are in seating order

    def dumps(self, obj: Any, **options: Any) -> str:
        return super().dumps(request_language().translate_json(obj), **options)


def _translate_if_text(value: object) -> object:
    return request_language()(value) if isinstance(value, Text) else value


def _texts_in(value: object) -> Iterator[Text]:
    if isinstance(value, Text):
        yield value
    elif isinstance(value, dict):
        yield from _texts_in(list(value.values()))
    elif isinstance(value, list):
        for item in value:
            yield from _texts_in(item)


def _words_for_scripts(nouns: object = None) -> dict[str, object]:
    """Return what a page's JavaScript needs in order to translate its own sentences.

    `nouns` is JSON that holds the texts with whose grammatical gender those sentences may have to agree.
    """
    translate = request_language()
    genders = {translate(text): gender for text in _texts_in(nouns) if (gender := translate.gender(text))}
    offered = [(code, native_name(code)) for code in CODES]
    return catalogue_for_scripts(translate.code) | {
        "genders": genders,
        "offered": offered,
        "chosen": request.cookies.get(COOKIE),
    }


@blueprint.get("/language")
def choose_language() -> Response:
    """The server sets this cookie, because Safari forgets within a week one that a script has set."""
    code = request.args.get("code")
    response = redirect("/")
    if code in CODES:
        response.set_cookie(COOKIE, code, COOKIE_S, httponly=True, samesite="Lax")
    else:
        response.delete_cookie(COOKIE)
    return response


def install(app: Flask) -> None:
    app.json = TranslatingJsonProvider(app)
    app.register_blueprint(blueprint)
    app.jinja_env.finalize = _translate_if_text
    app.jinja_env.globals.update(say=say, spoken=request_language, words_for_scripts=_words_for_scripts)
