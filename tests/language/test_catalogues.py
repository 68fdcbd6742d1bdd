"""Every message is in every catalogue, and says the same facts."""

import re
from collections import Counter

import pytest

from scorekeeper.game.cards import ALL_CARDS
from scorekeeper.language import CODES, language
from scorekeeper.language.catalogues import catalogue
from scorekeeper.language.text import GENDER, gaps

each_language = pytest.mark.parametrize("code", CODES[1:])


def forms(words):
    return [words] if isinstance(words, str) else list(words)


def placeholders(template):
    return {(gap.fact, gap.spec) for gap in gaps(template) if gap.fact and "|" not in gap.spec}


def agreements(template):
    return [(gap.fact, gap.spec.split("|")) for gap in gaps(template) if "|" in gap.spec]


def messages(code):
    return list(catalogue(code))[1:]


def test_there_are_six_languages():
    assert set(CODES) >= {"en", "es", "de", "fr", "pt", "it"}


@each_language
def test_every_message_is_translated_and_no_other(code, found):
    translated = {(one.context, one.id) for one in messages(code) if all(forms(one.string)) and not one.fuzzy}
    assert translated == {(one.context, one.id) for one in list(found)[1:]}


@each_language
def test_the_placeholders_are_the_same(code):
    def differs(one):
        english, words = forms(one.id), forms(one.string)
        if one.pluralizable and len(words) != catalogue(code).num_plurals:
            return True
        least, most = (placeholders(form) for form in (english[0], english[-1]))
        return placeholders(words[-1]) != most or not all(least <= placeholders(form) <= most for form in words)

    assert [one.id for one in messages(code) if differs(one)] == []


@each_language
def test_an_agreement_names_a_fact_and_genders_that_there_are(code):
    marks = {mark[1] for one in messages(code) if (mark := GENDER.search(forms(one.string)[0]))}

    def is_sound(one, fact, choices):
        *marked, otherwise = choices
        known = all(choice.count("=") == 1 and choice.split("=")[0] in marks for choice in marked)
        return known and "=" not in otherwise and fact in dict(placeholders(forms(one.id)[-1]))

    agreeing = [(one, *each) for one in messages(code) for form in forms(one.string) for each in agreements(form)]
    assert len(agreeing) > 20
    assert [one.id for one, fact, choices in agreeing if not is_sound(one, fact, choices)] == []


@each_language
def test_a_page_can_read_each_message(code):
    """Its scripts know no doubled braces and no number formats."""
    on_pages = [one for one in messages(code) if any(place.endswith(".js") for place, _ in one.locations)]
    unreadable = re.compile(r"\{\{|\}\}|\{\w+:[^{}|]*\}|\{\w+:[^{}]*:")
    assert len(on_pages) > 100
    assert [form for one in on_pages for form in forms(one.string) if unreadable.search(form)] == []


@each_language
def test_no_two_cards_have_one_name(code):
    def names(words):
        return sorted(Counter(words(card.title) for card in ALL_CARDS).values())

    assert names(language(code)) == names(language("en"))
