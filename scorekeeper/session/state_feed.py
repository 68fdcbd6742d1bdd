"""A state on its way to the screens."""

import json

from ..game.events import Json
from ..language import Language


class StateUpdate:
    """It is written once for each language that is listening, however many screens there are."""

    def __init__(self, state: Json) -> None:
        self.version: int = state["version"]
        self._state, self._written = state, dict[Language, str]()

    def written_in(self, language: Language) -> str:
        if language not in self._written:
            self._written[language] = json.dumps(language.throughout(self._state))
        return self._written[language]
