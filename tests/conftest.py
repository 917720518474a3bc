import pytest
from hypothesis import settings as hypothesis_settings

from evigraph.core.settings import load_settings
from evigraph.extraction.pipeline import extract
from evigraph.extraction.readers import read
from evigraph.providers.cache import ModelCache

hypothesis_settings.register_profile(
    "seeded", derandomize=True, deadline=None, max_examples=50, database=None
)
hypothesis_settings.load_profile("seeded")


@pytest.fixture(scope="session")
def settings(tmp_path_factory):
    return load_settings(home=tmp_path_factory.mktemp("home"), extractor="fast")


@pytest.fixture
def extracted(settings):
    """Extract a text as if it were a file of that name."""

    def extract_text(text, name="note.md", extractor="fast"):
        chosen = settings.model_copy(update={"extractor": extractor})
        return extract(name, read(name, text.encode()), chosen, ModelCache(settings.home))

    return extract_text
