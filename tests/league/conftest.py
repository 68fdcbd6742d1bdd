import pytest

from support.laptop import Laptop


@pytest.fixture
def laptop(tmp_path):
    return Laptop(tmp_path / "laptop")
