import pytest

from league_talk import Home


@pytest.fixture
def home(tmp_path):
    return Home(tmp_path / "home")
