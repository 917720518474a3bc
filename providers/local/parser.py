"""spaCy's pipeline: sentences, the dependency parse, and a first guess at names."""

from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ..downloads import fetch_once

if TYPE_CHECKING:
    from spacy.language import Language

VERSION = "3.8.0"


def parser_folder(downloads: Path, name: str) -> Path:
    return downloads / "models" / f"{name}-{VERSION}"


def fetch_parser(downloads: Path, name: str) -> Path:
    """spaCy's makers publish no model on PyPI, so it comes from conda-forge."""

    def unpack(folder: Path) -> None:
        from .. import conda

        conda.unpack(f"spacy-model-{name} =={VERSION}", folder)

    folder = fetch_once(parser_folder(downloads, name), unpack)
    return folder / "site-packages" / name / f"{name}-{VERSION}"


@cache
def load_parser(downloads: Path, name: str) -> "Language":
    import spacy

    parser = spacy.load(fetch_parser(downloads, name))
    # spaCy takes the "M." of "€5.1M." for an initial, and then misses the end of the sentence.
    suffixes = spacy.util.compile_suffix_regex([*(parser.Defaults.suffixes or ()), r"(?<=\d[A-Z])\."])
    tokenizer: Any = parser.tokenizer
    tokenizer.suffix_search = suffixes.search
    return parser
