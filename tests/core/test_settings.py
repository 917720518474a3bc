import pytest

from evigraph.api import UsageError
from evigraph.core.settings import load_settings


def test_an_argument_beats_a_variable(monkeypatch):
    monkeypatch.setenv("EVIGRAPH_WORKSPACE", "legal")
    monkeypatch.setenv("NEO4J_URI", "bolt://127.0.0.1:1")

    assert load_settings(workspace=None).workspace == "legal"
    assert load_settings(workspace="sales").workspace == "sales"
    assert load_settings().neo4j_uri == "bolt://127.0.0.1:1"


@pytest.mark.parametrize(
    ("overrides", "named"),
    [({"extractor": "slow"}, "extractor"), ({"workspace": "a/b"}, "workspace"), ({"hoem": "x"}, "hoem")],
)
def test_a_wrong_setting_is_named(overrides, named):
    with pytest.raises(UsageError, match=named):
        load_settings(**overrides)
