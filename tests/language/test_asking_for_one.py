import json
import re

import pytest

from scorekeeper.game.rulebook import search
from scorekeeper.game.rules import Rules
from scorekeeper.language import CODES, language
from support.harness import rows, states, uno

WRONG_CARD = [
    {"event": "game", "players": ["Ann", "Ben"]},
    {"event": "start", "card": "green-6"},
    {"event": "play", "card": "red-9"},
]
RECORD = "".join(json.dumps(event) + "\n" for event in WRONG_CARD)


def test_replay_changes_its_sentences_and_nothing_else():
    english, spanish = (
        rows(uno("replay", "-", "--json", *more, stdin=RECORD).stdout) for more in ([], ["--lang=es-MX"])
    )
    assert english[-1]["sentence"] == "A red 9 can't go on a green 6."
    assert re.fullmatch(r"Un 9 rojo .* un 6 verde\.", spanish[-1]["sentence"])
    assert [key for key, value in english[-1].items() if spanish[-1][key] != value] == ["sentence", "todo"]
    assert "rote 9" in uno("replay", "-", "--lang", "de", stdin=RECORD).stdout
    assert "Zeile 4" in uno("replay", "-", "--lang", "de", stdin=RECORD + "{\n").stderr


def test_an_unknown_language_is_refused():
    refused = uno("replay", "-", "--lang", "nl", stdin=RECORD)
    assert (refused.returncode, "de" in refused.stderr, refused.stdout) == (2, True, "")


def test_a_program_gets_english_unless_it_asks(server):
    server.play("green-6", "red-9")
    german = {"Accept-Language": "de"}
    assert server.get("/api/state", headers=german).json()["sentence"] == "A red 9 can't go on a green 6."
    assert "rote 9" in server.get("/api/state?lang=de").json()["sentence"]
    with server.get("/api/stream?lang=fr", stream=True) as stream:
        assert "9 rouge" in next(states(stream))["sentence"]
    refusal = server.post("/api/events?lang=de", json={"event": "out", "player": "Zoe", "left": 1}).json()["error"]
    assert "Zoe" in refusal and "unknown" not in refusal
    assert server.get("/api/record?lang=de").text == server.get("/api/record").text


def test_a_page_follows_its_browser_until_a_language_is_chosen(server):
    def shown(accepted):
        return re.search('<html lang="(.*?)"', server.get("/", headers={"Accept-Language": accepted}).text)[1]

    asked = ("de-AT,en;q=0.8", "nl,pt-BR;q=0.9,en;q=0.8", "nl", "fr;q=0,it;q=0.1", "fr;q=0", "*", "../de")
    assert list(map(shown, asked)) == ["de", "pt", "en", "it", "en", "en", "en"]
    server.get("/language?code=es")
    assert shown("de") == "es"
    server.get("/language?code=")
    assert shown("de") == "de"


@pytest.mark.parametrize("code", CODES)
def test_each_rule_is_found_by_its_title_and_stacking_by_its_cards(code):
    words = language(code)

    def found(question):
        return [page["title"] for page in search(Rules(), question, words)[:3]]

    titles = [page["title"] for page in search(Rules())]
    assert [title for title in titles if title not in found(words(title))] == []
    assert "Stacking" in found("+2 +2")
