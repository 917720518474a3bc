from evigraph.providers.cache import ModelCache, Owner


def computed_by(cache, texts):
    """The texts for which the model had to run."""
    asked = []

    def model(missing):
        asked.extend(missing)
        return [text.upper().encode() for text in missing]

    assert cache.outputs("model", texts, model) == [text.upper().encode() for text in texts]
    return asked


def test_the_same_content_is_computed_once(tmp_path):
    first, second = (ModelCache(tmp_path, Owner("w", name, "v1")) for name in "ab")

    assert computed_by(first, ["x", "y", "x"]) == ["x", "y"]
    assert computed_by(second, ["y", "z"]) == ["z"]


def test_an_entry_goes_with_the_last_of_its_owners_in_any_workspace(tmp_path):
    computed_by(ModelCache(tmp_path, Owner("sales", "a", "v1")), ["shared secret"])
    computed_by(ModelCache(tmp_path, Owner("legal", "a", "v1")), ["shared secret"])
    cache = ModelCache(tmp_path)

    cache.release("sales", "a")
    assert computed_by(cache, ["shared secret"]) == []

    cache.release_workspace("legal")
    assert computed_by(cache, ["shared secret"]) == ["shared secret"]
    assert not any(b"SHARED SECRET" in file.read_bytes() for file in tmp_path.iterdir())
