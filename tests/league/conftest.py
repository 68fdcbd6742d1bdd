import pytest

from support.laptop import Laptop


@pytest.fixture
def home(tmp_path):
    return Laptop(tmp_path / "home")
