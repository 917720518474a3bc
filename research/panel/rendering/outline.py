"""What every form of the report says in the same words."""

from dataclasses import dataclass

from ..record import DocumentQuote, Panel, PanelClaim, PanelSection

VERDICTS = {
    "agrees": "Our documents support this",
    "contradicts": "Our documents contradict this",
    "mixed": "Our documents differ on this",
}


@dataclass(frozen=True)
class ClaimGroup:
    title: str
    claims: list[PanelClaim]


def subtitle(panel: Panel) -> str:
    names = ", ".join(each.provider.label for each in panel.completed)
    merged = f", and merged by {panel.synthesis_model}" if panel.sections else ""
    return f"Researched by {names}{merged}. This is model output: only quotes from documents are evidence."


def behind(section: PanelSection, panel: Panel) -> list[str]:
    return [*map(panel.name_of, section.models), *section.contexts]


def holders(claim: PanelClaim, panel: Panel) -> str:
    return ", ".join(panel.name_of(each.model) for each in (claim, *claim.agreeing))


def claim_groups(panel: Panel) -> list[ClaimGroup]:
    """Each claim is in the first that it fits. One that nothing else speaks to is in none."""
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


def place(quote: DocumentQuote) -> str:
    page = f", page {quote.page}" if quote.page else ""
    return f"{quote.document}{page}"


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
