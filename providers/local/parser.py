"""spaCy's pipeline: sentences, the dependency parse, and a first guess at names."""

import re
from functools import cache
from itertools import pairwise
from pathlib import Path
from typing import TYPE_CHECKING, Any

from ...core.names import LEGAL_FORMS
from ..downloads import fetch_once

if TYPE_CHECKING:
    from spacy.language import Language
    from spacy.tokens import Doc

VERSION = "3.8.0"
_SCALED_FIGURE = re.compile(r"\d(?:[mk]|[mb]n)\.$")  # "£2.9m."
# spaCy takes signs off a word one by one, searching all of it each time. A form's rule has thousands.
_RULE = r"[\W_]{8,}"
_LONGEST_SUFFIX = 40


def parser_folder(downloads: Path, name: str) -> Path:
    return downloads / "models" / f"{name}-{VERSION}"


def fetch_parser(downloads: Path, name: str) -> Path:
    """Download spaCy's model from conda-forge, as its makers publish none on PyPI."""

    def unpack(folder: Path) -> None:
        from .. import conda

        conda.unpack(f"spacy-model-{name} =={VERSION}", folder)

    folder = fetch_once(parser_folder(downloads, name), unpack)
    return folder / "site-packages" / name / f"{name}-{VERSION}"


@cache
def load_parser(downloads: Path, name: str) -> "Language":
    import spacy

    parser = spacy.load(fetch_parser(downloads, name))
    _mend_tokenizer(parser)
    _speed_up(parser)
    parser.add_pipe(_register(), before="parser")
    return parser


@cache
def load_splitter() -> "Language":
    """Finds sentences by their punctuation alone, many times as fast as the parser."""
    import spacy

    splitter = spacy.blank("en")
    _mend_tokenizer(splitter)
    splitter.add_pipe("sentencizer")
    return splitter


def _speed_up(parser: Any) -> None:
    """Save a third of the parser's time, for the same parses."""
    from thinc.api import NumpyOps

    # spaCy's BLIS has only plain kernels for recent CPUs, and NumPy's OpenBLAS multiplies twice as fast.
    ops = NumpyOps(use_blis=False)
    for _, component in parser.pipeline:
        for layer in component.model.walk() if getattr(component, "is_trainable", False) else ():
            layer.ops = ops
    # The lemmatizer looks each word up in these, which are loaded as lists of up to 57,000.
    lemmas = parser.get_pipe("lemmatizer").lookups.get_table("lemma_index")
    for part_of_speech, known in list(lemmas.items()):
        lemmas[part_of_speech] = set(known)


def _mend_tokenizer(parser: "Language") -> None:
    import spacy

    # spaCy takes the "M." of "€5.1M." for an initial, and then misses the end of the sentence.
    suffixes = spacy.util.compile_suffix_regex([_RULE, *(parser.Defaults.suffixes or ()), r"(?<=\d[A-Z])\."])
    tokenizer: Any = parser.tokenizer
    tokenizer.suffix_search = lambda word: suffixes.search(word, max(0, len(word) - _LONGEST_SUFFIX))
    tokenizer.prefix_search = spacy.util.compile_prefix_regex(
        [_RULE, *(parser.Defaults.prefixes or ())]
    ).search


@cache
def _register() -> str:
    from spacy.language import Language

    Language.component("after_abbreviation", func=_start_sentences_after_abbreviations)
    return "after_abbreviation"


def _start_sentences_after_abbreviations(doc: "Doc") -> "Doc":
    """Start a sentence after "Acme Corp. She", where one full stop does two jobs."""
    for previous, token in pairwise(doc):
        if not (token.is_title and previous.text.endswith(".")):
            continue
        is_legal_form = previous.lower_.rstrip(".") in LEGAL_FORMS
        is_scale = _SCALED_FIGURE.search(doc[max(previous.i - 1, 0) : token.i].text)
        if is_scale or (is_legal_form and token.is_stop):
            token.is_sent_start = True
    return doc
