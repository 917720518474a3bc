"""Rewords a sentence so that it stands alone."""

from spacy.tokens import Token

from ...core.extraction import Kind
from ..entities.names import Occurrence
from ..sentences import Sentence
from .context import Context
from .cues import CUES, has

LONGEST_LEAD = 2  # sentences
_THIRD_PERSON = {
    "am": "is",
    "'m": " is",
    "are": "is",
    "were": "was",
    "have": "has",
    "do": "does",
    "'re": " is",
    "'ve": " has",
}
_FOR_WE = {"we": "it", "us": "it", "our": "its", "ours": "its own", "ourselves": "itself"}
_FOR_AUTHORS = {"we": "they", "us": "them", "our": "their", "ours": "theirs", "ourselves": "themselves"}
_POSSESSIVES = frozenset({"our", "ours", "its", "his", "their", "my"})


def standalone(sentence: Sentence, context: Context) -> str | None:
    """Reword a sentence to stand alone, or give None if it cannot be understood without the one before."""
    if any(_points_outside(token, sentence) for token in sentence.span):
        return None
    text = _reworded(sentence, context)
    if not text or (has("dangling", text) and not has("self_reference", text)):
        return None
    return text


def after_its_lead(sentence: Sentence, context: Context) -> str | None:
    """Join a sentence that cannot stand alone to those before it, back to one that can."""
    claim = _reworded(sentence, context)
    for earlier in reversed(context.paragraph[-1 - LONGEST_LEAD : -1]):
        if lead := standalone(earlier, context):
            return f"{lead} {claim}"
        claim = f"{_reworded(earlier, context)} {claim}"
    return None


def _reworded(sentence: Sentence, context: Context) -> str:
    changes = _for_stand_ins(sentence, context) | _for_we(sentence, context)
    text = "".join(changes.get(token.i, token.text_with_ws) for token in sentence.span)
    text = CUES["connective"].sub("", " ".join(text.split()), count=1)
    if context.profile.has_title:
        text = CUES["self_reference"].sub(lambda _: f"“{context.profile.title}”", text)
    return text[0].upper() + text[1:] if text and text.split()[0].islower() else text


def _points_outside(token: Token, sentence: Sentence) -> bool:
    """Whether a word points to another sentence, as "this amount" does. "This Agreement" is a name."""
    noun = token.head
    if token.lower_ not in ("this", "these") or token.dep_ != "det" or not noun.is_lower:
        return False
    earlier = {word.lemma_ for word in sentence.span if word.i < token.i}
    return noun.lemma_ not in earlier and not has("at_hand", noun.text)


def _for_stand_ins(sentence: Sentence, context: Context) -> dict[int, str]:
    """New text for some tokens. Only a thing's first appearance needs its name."""
    changes: dict[int, str] = {}
    seen: set[int] = set()
    for name in context.names.occurrences[sentence]:
        pronoun = name.span.text.lower()
        # In a long text, "it" is too often the loan or the plan, not the company last named.
        is_left = pronoun in _FOR_WE or (context.is_long and pronoun in ("it", "its"))
        if name.is_stand_in and not is_left and (name.mention not in seen or name.span.root.pos_ != "PRON"):
            changes |= _spelt_out(name, context.names.mentions[name.mention].name)
        seen.add(name.mention)
    return changes


def _spelt_out(name: Occurrence, full_name: str) -> dict[int, str]:
    span = name.span
    changes = {token.i: "" for token in span}
    if span.start > 0 and span.doc[span.start - 1].lower_ == "the":
        changes[span.start - 1] = ""
    is_possessive = span[-1].tag_ in ("PRP$", "POS") or span.text.lower() in _POSSESSIVES
    changes[span.start] = (_possessive(full_name) if is_possessive else full_name) + span[-1].whitespace_
    if span.text.lower() in ("i", "they"):
        changes |= _agreeing(span.root)
    return changes


def _for_we(sentence: Sentence, context: Context) -> dict[int, str]:
    pronouns = [token for token in sentence.span if token.lower_ in _FOR_WE and not token.text.isupper()]
    if not pronouns:
        return {}
    owner = context.speaker
    is_plural = context.profile.kind is Kind.PAPER or (owner is None and context.is_long)
    if is_plural:
        name = "the authors"
    else:
        name = "the organisation" if owner is None else context.names.mentions[owner].name
    later = _FOR_AUTHORS if is_plural else _FOR_WE
    changes = {token.i: later[token.lower_] + token.whitespace_ for token in pronouns}
    first = pronouns[0]
    changes[first.i] = (_possessive(name) if first.lower_ in _POSSESSIVES else name) + first.whitespace_
    for token in pronouns:
        if token.lower_ == "we" and not is_plural:
            changes |= _agreeing(token)
    return changes


def _possessive(name: str) -> str:
    return f"{name}'" if name.endswith("s") else f"{name}'s"


def _agreeing(subject: Token) -> dict[int, str]:
    """The verbs of a subject that has become singular."""
    if subject.conjuncts:
        return {}
    joined = [verb for verb in subject.head.conjuncts if verb.i > subject.i and not _has_subject(verb)]
    verbs = [_finite(verb) for verb in (subject.head, *joined)]
    verbs += subject.doc[subject.i + 1 : subject.i + 2]
    # After "will", a joined verb stays bare; without one, the parser often tags a present tense as bare.
    tags = ("VBP", "VB") if verbs[0] == subject.head else ("VBP",)
    plural = [verb for verb in verbs if verb.tag_ in tags or verb.lower_ == "were"]
    return {verb.i: _third_person(verb.lower_) + verb.whitespace_ for verb in plural}


def _has_subject(verb: Token) -> bool:
    return any(child.dep_.startswith("nsubj") for child in verb.children)


def _finite(verb: Token) -> Token:
    return next((child for child in verb.lefts if child.dep_ in ("aux", "auxpass")), verb)


def _third_person(verb: str) -> str:
    verb = verb.replace("’", "'")
    if verb in _THIRD_PERSON:
        return _THIRD_PERSON[verb]
    if verb.endswith("y") and verb[-2:-1] not in "aeiou":
        return verb[:-1] + "ies"
    return verb + ("es" if verb.endswith(("s", "sh", "ch", "x", "z", "o")) else "s")
