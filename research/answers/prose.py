"""Makes an answer of a model's verified sentences, and streams them as they come."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal

from ...core.errors import ProviderError
from ...core.settings import Settings
from ...core.text import stems
from ..retrieval.index import Index
from ..retrieval.seeds import Question
from .composing import disagreements, numbers, replacements
from .conversation import Turn
from .gathering import gather
from .local import CLOSEST
from .quotes import conflicts_with, quote_of
from .results import NO_ANSWER, Answer, Quote, Step
from .scope import scope_of
from .verifying import Prose, Sentence
from .writing import Writer

# Is given each sentence of `Answer.text` that is ready early. If the model then fails, the answer's text
# does not begin with them, and replaces them.
OnSentence = Callable[[str], None]

UNCONFIRMED = " (not confirmed)"


def by_model(
    question: Question, history: Sequence[Turn], settled: Answer | None, on_sentence: OnSentence | None
) -> Answer:
    """Have the model answer, given what code has `settled`. Raises a ProviderError if it fails."""
    index, settled = question.index, settled if settled and settled.answer else None
    written = Writer(question, history, settled, _streamer(on_sentence) if on_sentence else None).write()
    if written.prose is None:
        closest = [quote_of(each.unit) for each in gather(question, scope_of(question))[:CLOSEST]]
        return Answer(
            question.text, None, NO_ANSWER, method=method_of(index.settings), confidence=0, closest=closest
        )
    path = list(written.evidence.paths[: len(settled.path) if settled else 0])
    follows_the_path = path and _cited_steps(path, _quotes(written.prose.sentences)) == path
    steps = (
        path if follows_the_path else _spoken_of(list(written.evidence.paths), question.text, written.prose)
    )
    return in_prose(index, question.text, written.prose, steps)


def instead_of_model(local: Answer, error: ProviderError) -> Answer:
    return replace(local, warnings=(*local.warnings, f"This is the local answer. {error}"))


def in_prose(index: Index, question: str, prose: Prose, steps: list[Step]) -> Answer:
    """Code adds the conflicts and replacements, so that no model can smooth them over."""
    quotes = _quotes(prose.sentences)
    conflicts = conflicts_with(index, quotes, " ".join([question, *(each.text for each in prose.sentences)]))
    citations = list(dict.fromkeys([*quotes, *(conflict.other for conflict in conflicts)]))
    text = " ".join(
        [
            *_numbered(prose.sentences),
            *disagreements(conflicts, citations),
            *replacements(citations, conflicts),
        ]
    )
    path, method = _cited_steps(steps, quotes), method_of(index.settings)
    return Answer(
        question,
        prose.short,
        text,
        citations,
        path,
        conflicts,
        method,
        prose.warnings,
        confidence=prose.confidence,
    )


def method_of(settings: Settings) -> Literal["gemini", "endpoint"]:
    return "endpoint" if settings.llm_base_url else "gemini"


def _streamer(on_sentence: OnSentence) -> Callable[[list[Sentence]], None]:
    sent: list[str] = []

    def send_new(sentences: list[Sentence]) -> None:
        numbered = _numbered(sentences)
        if numbered[: len(sent)] == sent:  # else it is a retry that reads differently
            for sentence in numbered[len(sent) :]:
                sent.append(sentence)
                on_sentence(sentence)

    return send_new


def _numbered(sentences: list[Sentence]) -> list[str]:
    """Add citation numbers by first use, so that a later sentence changes no earlier one."""
    quotes = _quotes(sentences)
    return [
        f"{each.text.rstrip('.。')}{'' if each.is_supported else UNCONFIRMED} {numbers(each.quotes, quotes)}."
        for each in sentences
    ]


def _quotes(sentences: list[Sentence]) -> list[Quote]:
    return list(dict.fromkeys(quote for each in sentences for quote in each.quotes))


def _spoken_of(steps: list[Step], question: str, prose: Prose) -> list[Step]:
    """The cited steps, each once, that the answer uses. A table's row states many that it does not."""
    quotes: dict[tuple[str, str, str], list[Quote]] = defaultdict(list)
    for step in _cited_steps(steps, _quotes(prose.sentences)):
        quotes[step.start, step.relation, step.end] += step.quotes
    said = stems(" ".join([question, *(each.text for each in prose.sentences)]))
    ends = Counter(name for pair in {frozenset((start, end)) for start, _, end in quotes} for name in pair)
    on_the_way = {name for name, count in ends.items() if count > 1 or stems(name) & said}
    return [
        Step(start, relation, end, tuple(cited))
        for (start, relation, end), cited in quotes.items()
        if {start, end} <= on_the_way
    ]


def _cited_steps(steps: list[Step], quotes: list[Quote]) -> list[Step]:
    return [step for step in steps if set(step.quotes) & set(quotes)]
