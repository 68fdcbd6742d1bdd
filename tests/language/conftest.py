import pytest

from scorekeeper.language.update import in_the_code


@pytest.fixture(scope="session")
def found():
    return in_the_code()
