import pytest


@pytest.fixture(scope="module")
def empty(open_workspace, running_vendors):
    return open_workspace(**running_vendors.settings)


@pytest.fixture
def operator(empty, vendors):
    """A workspace without documents, with a key for every vendor."""
    return empty
