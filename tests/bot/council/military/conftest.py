import pytest


@pytest.fixture
def ana(table):
    return table.user("Ana")
