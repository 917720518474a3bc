import json
import shutil

import numpy as np
import pytest
from safetensors.numpy import save_file

from evigraph.api import DownloadError, UsageError
from evigraph.graph import embeddings
from evigraph.ingest import reindex
from evigraph.providers.local.hub import fetch_model, model_folder

FERRY = "# Timetable\n\n## Ferries\n\nThe ferry leaves at noon."
CRANE = "A crane lifts forty tonnes."


@pytest.fixture(scope="module")
def narrow_model(settings, tmp_path_factory):
    """A BERT without layers: a random vector of 32 numbers for each word."""
    folder, random = tmp_path_factory.mktemp("model"), np.random.default_rng(0)
    weights = {
        "embeddings.word_embeddings.weight": random.normal(size=(30522, 32)),
        "embeddings.position_embeddings.weight": np.zeros((512, 32)),
        "embeddings.token_type_embeddings.weight": np.zeros((2, 32)),
        "embeddings.LayerNorm.weight": np.ones(32),
        "embeddings.LayerNorm.bias": np.zeros(32),
    }
    save_file({name: each.astype(np.float32) for name, each in weights.items()}, folder / "model.safetensors")
    config = {"model_type": "bert", "architectures": ["BertModel"], "hidden_size": 32}
    (folder / "config.json").write_text(
        json.dumps(config | {"num_hidden_layers": 0, "num_attention_heads": 1})
    )
    shutil.copy(fetch_model(settings.downloads, settings.embedding_model) / "tokenizer.json", folder)
    yield str(folder)
    converted = model_folder(settings.downloads, str(folder))
    shutil.rmtree(converted)
    converted.with_name(f"{converted.name}.lock").unlink(missing_ok=True)


def test_reindex_is_the_fix_for_another_model_and_resumes(
    graph, open_workspace, write, narrow_model, snapshot, monkeypatch
):
    files = write("ferry.md", FERRY), write("crane.txt", CRANE)
    graph.ingest(*files)
    before, changed = snapshot(graph), open_workspace(graph.settings.workspace, embedding_model=narrow_model)
    for refused in (lambda: changed.search("ferry"), lambda: changed.ingest(*files)):
        with pytest.raises(UsageError, match=r"was embedded with .* Run `evigraph reindex`"):
            refused()

    def stop_after_one(*arguments, groups=reindex.embedded_groups):
        yield next(groups(*arguments))
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(embeddings, "PASSAGES_A_TRANSACTION", 1)
        patch.setattr(reindex, "embedded_groups", stop_after_one)
        changed.reindex()
    for either in (graph, changed):
        with pytest.raises(UsageError, match="run `evigraph reindex` again"):
            either.search("ferry")

    assert (changed.reindex(), changed.reindex()) == (1, 0)
    assert changed.query(
        "MATCH (p:Passage {workspace: $workspace}) RETURN DISTINCT size(p.embedding) AS n"
    ) == [{"n": 32}]
    assert [hit.document for hit in changed.search(CRANE, mode="vector")] == ["crane.txt", "ferry.md"]
    # The model is the workspace's, so whoever has set none goes on with it.
    graph.ingest(*files, force=True)
    assert [hit.document for hit in graph.search(CRANE, mode="vector")] == ["crane.txt", "ferry.md"]
    assert graph.reindex() == 2
    assert snapshot(graph) == before


def test_a_model_that_cannot_be_had_leaves_the_workspace_as_it_was(graph, open_workspace, write, tmp_path):
    graph.ingest(write("crane.txt", CRANE))
    empty = {"embedding_model": str(tmp_path), "downloads": tmp_path / "downloads"}

    with pytest.raises(DownloadError):
        open_workspace(graph.settings.workspace, **empty).reindex()
    assert graph.search("crane", mode="vector")
