"""Splits a text that is not in English into tokens and sentences, which the English parser would miss."""

import re
from functools import cache

from spacy.language import Language
from spacy.tokens import Doc
from spacy.util import get_lang_class

from .locales import locale_of

# Where nothing marks the words, each character is a token, so that a name can begin and end anywhere.
_UNSPACED = "\u3000-\u30ff\u3400-\u9fff\uff01-\uff0f\uff1a-\uff20"
_PIECE = re.compile(f"[{_UNSPACED}।؟،۔]|[^{_UNSPACED}।؟،۔]+")
_FULL_STOPS = frozenset("。！？।؟۔")
_END = re.compile(r"[.!?…]+[\"”“’»«)\]」』）]*$")
_CLOSING = frozenset('"”’»)]」』）')
LONGEST_ABBREVIATION = 2  # letters, where the language's own list does not have it
# Thai has no full stop. A space ends a sentence or a phrase, and a phrase this long will do for one.
LONG_PHRASE = 80


def segmented(parser: Language, text: str, language: str) -> Doc:
    """Tokens with their sentences marked, for the parser to go on from."""
    tokens = [
        (piece[0], bool(token.whitespace_) and piece.end() == len(token))
        for token in parser.make_doc(text)
        for piece in _PIECE.finditer(token.text)
    ]
    doc = Doc(parser.vocab, [word for word, _ in tokens], [is_spaced for _, is_spaced in tokens])
    start = 0
    for token in doc[1:]:
        is_new = not token.is_space and _ends_a_sentence(text[start : token.idx], token.text, language)
        token.is_sent_start = is_new
        start = token.idx if is_new else start
    return doc


def _ends_a_sentence(before: str, following: str, language: str) -> bool:
    written = before[-LONG_PHRASE:].rstrip()
    is_spaced = before[-1:].isspace()
    if not written or (following in _CLOSING and not is_spaced):
        return False
    if written.rstrip("".join(_CLOSING))[-1:] in _FULL_STOPS:
        return True
    if language in ("th", "lo"):
        is_by_a_number = following[0].isdigit() or written[-1].isdigit()
        return is_spaced and len(before) > LONG_PHRASE and not is_by_a_number
    if not is_spaced or following[0].islower() or not _END.search(written):
        return False
    return not (written.endswith(".") and _is_abbreviation(written.split()[-1].lstrip('(„“"«'), language))


def _is_abbreviation(word: str, language: str) -> bool:
    """Whether a word is an abbreviation, an initial, or an ordinal such as the 4. of: am 4. März."""
    last = word[:-1].rpartition(".")[2]
    is_cased = last.lower() != last.upper()
    is_short = len(last) <= LONGEST_ABBREVIATION and (last.istitle() or len(last) == 1) and is_cased
    is_ordinal = word[:-1].isdigit() and len(word) <= 3 and _dots_ordinals(language)
    return is_short or is_ordinal or word.lower() in _abbreviations(language)


@cache
def _abbreviations(language: str) -> frozenset[str]:
    try:
        listed = get_lang_class(language).Defaults.tokenizer_exceptions
    except ImportError:  # spaCy does not know the language
        return frozenset()
    return frozenset(word.lower() for word in listed if word.endswith("."))


@cache
def _dots_ordinals(language: str) -> bool:
    locale = locale_of(language)
    return bool(locale) and "d." in locale.date_formats["long"].pattern
