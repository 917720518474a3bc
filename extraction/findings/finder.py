"""Finds the claims that are worth keeping."""

from ...core.extraction import Finding, Tier
from ...core.languages import ENGLISH
from ..entities.names import Names
from ..language.modality import stance_of
from ..profile import Profile
from ..readers.blocks import Role
from ..sentences import Sentence
from .clauses import main_clause, named_subject, whole_clause
from .context import Context
from .cues import has
from .facts import assertions_of
from .outcomes import with_outcomes
from .rows import row_findings, without_ambiguous
from .selection import (
    is_declarative,
    is_front_or_back_matter,
    is_labelled_value,
    is_worth_keeping,
    salience_of,
    tier_of,
)
from .wording import after_its_lead, standalone


def find_findings(sentences: list[Sentence], profile: Profile, names: Names) -> list[Finding]:
    """Find a document's findings, in the order of the text."""
    context = Context.of(sentences, profile, names)
    stated: list[Finding] = []
    tabled: list[Finding] = []
    for sentence in sentences:
        context.enter(sentence)
        if is_front_or_back_matter(sentence, profile.kind):
            continue
        if sentence.block.role is Role.ROW:
            tabled += row_findings(sentence, context)
        elif sentence.language != ENGLISH:
            stated += _foreign_findings(sentence, context)
        elif is_declarative(sentence) or is_labelled_value(sentence):
            stated += _sentence_findings(sentence, context)
    findings = stated + without_ambiguous(tabled)
    if profile.is_meeting:
        findings = with_outcomes(findings, sentences, profile, names)
    return sorted(findings, key=lambda finding: (finding.citation.passage, finding.citation.start))


def _foreign_findings(sentence: Sentence, context: Context) -> list[Finding]:
    """Take a foreign sentence with a figure or a date as it stands. An English parse would mean nothing."""
    whole = whole_clause(sentence, context)
    has_data = whole.dates or any(figure.unit for figure in whole.figures)
    if sentence.block.role is not Role.PARAGRAPH or not has_data or sentence.text[-1] not in ".。।۔":
        return []
    about = tuple(sorted({name.mention for name in context.names.occurrences[sentence]}))
    tier = Tier.STRONG_INDICATOR  # its hedges are not read
    return [
        Finding(
            sentence.text, sentence.cite(), tier, salience_of(whole, tier, None, context), about, None, None
        )
    ]


def _sentence_findings(sentence: Sentence, context: Context) -> list[Finding]:
    whole = whole_clause(sentence, context)
    main = main_clause(whole)
    stance = stance_of(main.text, context.profile.kind)
    if not is_worth_keeping(whole, stance, context):
        return []
    alone = standalone(sentence, context)
    has_data = any(figure.unit for figure in whole.figures) or any(
        has(cue, sentence.text) for cue in ("movement", "disclosure")
    )
    claim = alone or (after_its_lead(sentence, context) if has_data else None)
    if claim is None:
        return []
    tier = tier_of(main, stance)
    # "This policy" is another thing in each document.
    is_comparable = alone and not has("self_reference", sentence.text)
    assertions = assertions_of(whole, context) if is_comparable else []
    named = named_subject(main, context)
    implied = context.implied_subject if whole.figures else None
    fallback = named.mention if named else implied
    readings = [(one.subject, one.fact) for one in assertions] or [(fallback, None)]
    mentioned = {name.mention for name in context.names.occurrences[sentence]}
    findings = []
    for subject, fact in readings:
        about = tuple(sorted(mentioned if subject is None else mentioned | {subject}))
        salience = salience_of(whole, tier, fact, context)
        findings.append(Finding(claim, sentence.cite(), tier, salience, about, subject, fact))
    return findings
