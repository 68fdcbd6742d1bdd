import pytest

from scorekeeper.language.update import extract_messages


@pytest.fixture(scope="session")
def extracted():
    return extract_messages()
