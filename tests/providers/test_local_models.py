import onnxruntime
import pytest

from evigraph.api import DownloadError
from evigraph.providers.cache import ModelCache
from evigraph.providers.downloads import fetch_once
from evigraph.providers.local import encoder
from evigraph.providers.local.hub import fetch_model
from evigraph.providers.local.optional import read_answers
from evigraph.providers.local.ranking import embed, rerank
from evigraph.providers.local.tagger import tag


def test_embeddings_place_like_with_like_whatever_else_is_in_the_call(settings):
    ship, boat, tax = embed(settings, ["The ship sank.", "A boat went down.", "Taxes are due in April."])

    assert ship @ boat > 0.5 > ship @ tax
    assert (embed(settings, ["The ship sank."])[0] == ship).all()


@pytest.mark.filterwarnings("ignore:Specified provider", "ignore:Duplicate provider")
def test_a_gpu_gets_the_model_in_floats_and_an_unusable_one_leaves_it_on_the_cpu(
    settings, monkeypatch, caplog
):
    def vector():
        model = encoder.Encoder("", fetch_model(settings.downloads, settings.embedding_model), 256)
        return model.run([model.encode("The ship sank.")])[0].mean(axis=0)

    usual = vector()
    monkeypatch.setattr(onnxruntime, "get_available_providers", lambda: [encoder.GPU, encoder.CPU])
    assert (vector() == usual).all()
    assert "cannot use the GPU" in caplog.text

    monkeypatch.setattr(encoder, "GPU", encoder.CPU)  # stands in for one
    floats = vector()
    assert 0.99 < floats @ usual / ((floats @ floats) * (usual @ usual)) ** 0.5 < 0.99999


def test_the_reranker_prefers_the_passage_that_answers(settings):
    right, wrong = rerank(settings, "When did the yard open?", ["The yard opened in 1904.", "Tea is free."])

    assert right > 0 > wrong


def test_the_tagger_finds_whole_names(settings):
    text = "Ingeborg Halvorsen moved to Trondheim."

    [tags] = tag(settings, ModelCache(settings.home), [text])

    assert [(text[each.start : each.end], each.label) for each in tags] == [
        ("Ingeborg Halvorsen", "PER"),
        ("Trondheim", "LOC"),
    ]


def test_a_model_that_cannot_be_had_is_named_and_an_optional_one_only_warns(settings, tmp_path, caplog):
    models = {"embedding_model": str(tmp_path), "reading_model": str(tmp_path)}
    broken = settings.model_copy(update={"downloads": tmp_path / "downloads", **models})

    with pytest.raises(DownloadError, match=tmp_path.name):
        embed(broken, ["text"])
    assert read_answers(broken, "Who?", ["Nobody."]) is None
    assert "whole sentences" in caplog.text


def test_an_interrupted_download_is_taken_up_again_and_a_finished_one_is_not(tmp_path):
    def interrupted(folder):
        raise KeyboardInterrupt

    attempts = []
    with pytest.raises(KeyboardInterrupt):
        fetch_once(tmp_path / "thing", interrupted)
    fetch_once(tmp_path / "thing", attempts.append)
    fetch_once(tmp_path / "thing", attempts.append)

    assert attempts == [tmp_path / "thing"]
