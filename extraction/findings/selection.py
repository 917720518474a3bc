"""Which sentences can be findings, how firmly they are stated, and how much they matter."""

import re

from ...core.extraction import EntityType, Fact, Kind, Tier
from ..entities.names import Occurrence
from ..language.measures import MEASURES, terms_of
from ..language.modality import RULE_BOOKS, Stance, is_forecast, stance_of
from ..language.money import find_amounts
from ..readers.blocks import Role
from ..sentences import Sentence
from .clauses import Clause
from .context import Context
from .cues import CUES, has
from .papers import LEAST_CONTRIBUTION, contribution

FEWEST_WORDS = 3
MOST_WORDS = 70
MOST_WORDS_WITH_AN_AMOUNT = 130
# "There are two ways to do it" is no figure.
SMALL_COUNT = 5
# In a longer sentence, "approved" or "available" is seldom the point.
LONGEST_STATUS = 16
# In a note of so few sentences, each was worth writing down.
LONGEST_NOTE = 8
_CLOSED = re.compile(r"[.!][\"”’')]*$")
_FINITE = frozenset({"VBZ", "VBP", "VBD", "MD"})
_SUBJECTS = frozenset({"nsubj", "nsubjpass", "expl", "csubj"})
_TIER_SALIENCE = {
    Tier.CONFIRMED: 0.2,
    Tier.STRONG_INDICATOR: 0.15,
    Tier.INFERENCE: 0.1,
    Tier.SPECULATION: 0.0,
}


def is_front_or_back_matter(sentence: Sentence, kind: Kind) -> bool:
    is_cover = kind is Kind.FILING and sentence.block.page == 1
    return is_cover or has("reference_section", sentence.section or "")


def is_declarative(sentence: Sentence) -> bool:
    """Whether it is a whole sentence that states something, and no fragment, pointer or boilerplate."""
    text = sentence.text
    length = len(text.split())
    if sentence.block.role is not Role.PARAGRAPH:
        return False
    longest = MOST_WORDS_WITH_AN_AMOUNT if find_amounts(text) else MOST_WORDS
    if not FEWEST_WORDS <= length <= longest or text.split()[0].islower() or text[0] in ",;:.)":
        return False
    # A note of one line often lacks its full stop.
    is_whole_block = text == sentence.block.text.strip() and sentence.block.page is None
    if not (_CLOSED.search(text) or (is_whole_block and text[-1].isalnum())):
        return False
    if text.isupper() or text.count("(") != text.count(")") or not _has_a_clause(sentence):
        return False
    return not any(has(cue, text) for cue in ("code", "reference_entry", "boilerplate", "pointer"))


def is_labelled_value(sentence: Sentence) -> bool:
    """Whether it is a line such as: Budget: $50,000."""
    text = sentence.text
    if sentence.block.role not in (Role.PARAGRAPH, Role.FIELD) or not has("labelled", text):
        return False
    terms = terms_of(text.partition(":")[0])
    return bool(terms & (MEASURES | {"deadlin", "due", "launch"}))


def is_worth_keeping(clause: Clause, stance: Stance, context: Context) -> bool:
    if context.profile.kind is Kind.PAPER:
        return contribution(clause) >= LEAST_CONTRIBUTION
    if clause.dates or any(figure.unit or figure.value > SMALL_COUNT for figure in clause.figures):
        return True
    if has("chat", clause.text) and context.profile.kind not in RULE_BOOKS:
        return False
    if context.is_long and stance_of(clause.text, context.profile.kind).is_hedged:
        return False  # pages of what could go wrong
    if stance.modality or has("result", clause.text):
        return True
    if has("status", clause.text) and len(clause.text.split()) <= LONGEST_STATUS:
        return True
    if context.profile.kind is Kind.FILING and _is_a_disclosure(clause, context):
        return True
    if context.length <= LONGEST_NOTE:
        return True
    if not context.is_long and (clause.figures or has("post", clause.text)):
        return True
    return any(_is_a_named_subject(name, context) for name in clause.names)


def tier_of(clause: Clause, stance: Stance) -> Tier:
    text = clause.text
    if stance.is_hedged or is_forecast(text):
        return Tier.SPECULATION
    if has("inference", text):
        return Tier.INFERENCE
    has_data = clause.figures or clause.dates or stance.modality
    return Tier.CONFIRMED if has_data and not has("indication", text) else Tier.STRONG_INDICATOR


def salience_of(clause: Clause, tier: Tier, fact: Fact | None, context: Context) -> float:
    """Rate a finding from 0 to 1. Firm, short statements of money, deadlines and results come first."""
    text = clause.sentence.text
    if context.profile.kind is Kind.PAPER and clause.sentence.block.role is Role.PARAGRAPH:
        return round(min(1.0, 0.2 + _TIER_SALIENCE[tier] / 4 + contribution(clause)), 2)
    signs = [
        (0.15, bool(clause.figures)),
        (0.1, any(figure.unit for figure in clause.figures)),
        (0.05, bool(clause.dates)),
        (0.1, any(not name.is_stand_in for name in clause.names)),
        (0.15, fact is not None and bool({"deadline", *MEASURES} & set(fact.measure.split()))),
        (0.2, fact is not None and fact.modality is not None and not context.is_long),
        (0.1, has("result", text)),
        (0.1, has("key_section", clause.sentence.section or "")),
        (-0.1, len(text.split()) > 40),
    ]
    return round(min(1.0, 0.15 + _TIER_SALIENCE[tier] + sum(weight for weight, shown in signs if shown)), 2)


def _is_a_disclosure(clause: Clause, context: Context) -> bool:
    """What a filer says outright that it does or has, or how something stands or moved."""
    if has("disclosure", clause.text):
        return True
    return any(name.mention == context.owner and name.span.root.dep_ in _SUBJECTS for name in clause.names)


def _has_a_clause(sentence: Sentence) -> bool:
    tokens = sentence.span
    if any(token.tag_ in _FINITE for token in tokens) and any(token.dep_ in _SUBJECTS for token in tokens):
        return True
    # The parser takes the verb of a short sentence for a noun: "The licence costs $40."
    is_plain = len(tokens) <= 16 or bool(find_amounts(sentence.text))
    return is_plain and CUES["stating"].search(sentence.text, 1) is not None


def _is_a_named_subject(name: Occurrence, context: Context) -> bool:
    mention = context.names.mentions[name.mention]
    is_first_name = mention.type is EntityType.PERSON and " " not in mention.name
    if is_first_name or mention.type is EntityType.CONCEPT or (name.is_stand_in and context.is_long):
        return False
    chain = [name.span.root, *name.span.root.ancestors]
    return not context.is_long if len(chain) == 1 else chain[-2].dep_ in _SUBJECTS
