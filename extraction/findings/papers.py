"""What a paper contributes: what it proposes, how that was set up, and what came of it."""

from ..sentences import Sentence
from .clauses import Clause
from .cues import has

# Less than this, and a sentence is background, or the work of others.
LEAST_CONTRIBUTION = 0.2


def contribution(clause: Clause) -> float:
    """Rate from 0 to 1 how far a clause states the paper's own contribution."""
    sentence = clause.sentence
    text, section = sentence.text, sentence.section or ""
    is_own = has("own_work", text)
    is_reporting = has("results_section", section)
    is_opening = has("opening_section", section)
    proposes = has("proposal", text)
    compares = has("result", text) or has("comparison", text)
    signs = [
        (0.1, is_own),
        (0.35, proposes),
        (0.2, is_opening and (is_own or _follows_own_work(sentence))),
        (0.25, compares and (is_own or is_reporting or has("summary_section", section))),
        (0.25, compares and is_reporting),
        (0.35, has("setup", text) and (is_reporting or has("setup_section", section))),
        (0.1, bool(clause.figures) and (compares or has("setup", text))),
        (0.1, any(figure.unit == "%" for figure in clause.figures) and not is_opening),
        (0.1, has("summary_section", section) and is_own),
        (-0.3, has("others_work", text) and not is_own and not is_reporting),
        (-0.3, has("background_section", section)),
        (-0.4, has("signpost", text)),
        (-0.1, len(text.split()) > 50),
    ]
    return max(0.0, min(1.0, sum(weight for weight, shown in signs if shown)))


def _follows_own_work(sentence: Sentence) -> bool:
    """Whether it comes after "We propose" in its paragraph, and so says what the proposal is."""
    return has("proposal", sentence.block.text[: sentence.span.start_char])
