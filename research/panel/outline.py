"""Lays out a panel's report. The web page uses the same parts."""

from dataclasses import dataclass

from ..rendering.outline import Item, Link, Outline, Section, Statement, list_section
from .record import DocumentQuote, ModelResult, Panel, PanelClaim, PanelSection

VERDICTS = {
    "agrees": "Our documents support this",
    "contradicts": "Our documents contradict this",
    "mixed": "Our documents differ on this",
}


@dataclass(frozen=True)
class ClaimGroup:
    title: str
    claims: list[PanelClaim]


def panel_outline(panel: Panel) -> Outline:
    sections = [
        Section(each.heading, prose=each.text, note=f"From: {', '.join(behind(each, panel)) or 'not stated'}")
        for each in panel.sections
    ]
    for group in claim_groups(panel):
        sections += list_section(group.title, [_claim(each, panel) for each in group.claims])
    sections += list_section("Notes", [Item(Statement(each)) for each in remarks(panel)])
    sections += [Section("What each model wrote"), *(_answer(each, panel) for each in panel.completed)]
    question = panel.prompt if panel.prompt != panel.title else ""
    language = panel.research_context.language if panel.research_context else "en"
    return Outline(panel.title, subtitle(panel), sections, question=question, language=language)


def _claim(claim: PanelClaim, panel: Panel) -> Item:
    details = [
        Item(Statement(other.text), label=f"{panel.name_of(other.model)} differs", tone="warn")
        for other in claim.differing
    ]
    details += [_evidence(each) for each in claim.evidence]
    return Item(Statement(claim.text), details, holders(claim, panel))


def _evidence(quote: DocumentQuote) -> Item:
    page = f", page {quote.page}" if quote.page else ""
    text = Statement(f"“{quote.quote}” ({quote.document}{page})")
    return Item(text, label=VERDICTS[quote.stance], tone="good" if quote.stance == "agrees" else "bad")


def _answer(result: ModelResult, panel: Panel) -> Section:
    return Section(
        f"{result.provider.label} ({result.model})",
        level=3,
        prose=result.text,
        search_suggestions=result.search_suggestions,
        links=[Link(each.title or each.url, each.url) for each in result.sources],
        is_folded=bool(panel.sections),
    )


def subtitle(panel: Panel) -> str:
    names = ", ".join(each.provider.label for each in panel.completed)
    merged = f", and merged by {panel.synthesis_model}" if panel.sections else ""
    return f"Researched by {names}{merged}. This is model output: only quotes from documents are evidence."


def behind(section: PanelSection, panel: Panel) -> list[str]:
    return [*map(panel.name_of, section.models), *section.contexts]


def holders(claim: PanelClaim, panel: Panel) -> str:
    return ", ".join(panel.name_of(each.model) for each in (claim, *claim.agreeing))


def claim_groups(panel: Panel) -> list[ClaimGroup]:
    """Put each claim into the first group that it fits. One that nothing else bears on is left out."""
    tests = {
        "What our documents contradict": lambda claim: claim.verdict in ("contradicts", "mixed"),
        "Where the models differ": lambda claim: claim.differing,
        "What our documents support": lambda claim: claim.verdict == "agrees",
        "Where the models agree": lambda claim: claim.agreeing,
    }
    groups = {title: ClaimGroup(title, []) for title in tests}
    shown: set[tuple[str, str]] = set()
    for claim in panel.claims:
        if (claim.model, claim.text) in shown and not claim.evidence:
            continue  # it is the other side of a disagreement that is shown already
        shown |= {(each.model, each.text) for each in claim.differing}
        if title := next((title for title, fits in tests.items() if fits(claim)), None):
            groups[title].claims.append(claim)
    return [group for group in groups.values() if group.claims]


def remarks(panel: Panel) -> list[str]:
    """What a reader should know of how the report came about."""
    said = [f"{each.provider.label} gave no result. {each.error}" for each in panel.results if each.error]
    said += [
        f"{each.provider.label} was cut off at its limit." for each in panel.completed if each.is_cut_off
    ]
    said += [f"It had to do without the {step}. {cause}" for step, cause in panel.failed_steps.items()]
    if alone := sum(not (each.agreeing or each.differing or each.evidence) for each in panel.claims):
        said.append(f"Nothing else was found to speak to {alone} of the {len(panel.claims)} claims.")
    if panel.attribution == "incomplete":
        said.append("Some sections do not say which models they draw on.")
    if context := panel.research_context:
        said += [f"Red flag: {each}" for each in context.red_flags]
        said += [f"Assumed: {each}" for each in context.assumptions]
    return said + panel.notes
