"""A language model reads a row's documents once, for all of its questions. Code checks what it says."""

from collections.abc import Sequence

from ...core.text import shortened
from ...providers.llm.client import Client
from ...providers.llm.failures import CallError
from ...providers.llm.structured import Batch, Item
from ..answers.evidence import CHARACTERS_A_WORD, Evidence
from ..answers.prose import method_of
from ..answers.quotes import quote_of
from ..answers.results import BY_CODE, Quote
from ..retrieval.units import units_of
from .candidates import Query, nearest
from .local import LONGEST_ANSWER, MET, UNMET
from .results import Reply, Value
from .rows import Text
from .values import value_of

MOST_QUOTES = 3
# Of an answer that has a name or a value which its quotes lack. They are shown in its place.
UNSURE = 0.5


class Answered(Item):
    cites: list[int]
    answer: str | None


def replies_of_model(client: Client, texts: Sequence[Text], queries: Sequence[Query]) -> list[Reply]:
    """Get the model's reply to each query. Raises a ProviderError if it cannot say."""
    evidence = Evidence.of(texts[0].index, _shown(texts, queries))
    if not evidence.ids:
        return [Reply(None)] * len(queries)
    items = {
        number: {"requirement" if query.asked.is_requirement else "question": query.question.text}
        for number, query in enumerate(queries, start=1)
    }
    batch = Batch("matrix", Answered, {"sources": evidence.as_data()["sources"]}, items)
    results = dict(batch.results(client, list(items)))
    return [_reply(results[number], evidence, query) for number, query in enumerate(queries, start=1)]


def _shown(texts: Sequence[Text], queries: Sequence[Query]) -> list[Quote]:
    """Choose the text to show: all if it fits, or else the passages nearest to each question."""
    room = texts[0].index.settings.evidence_words * CHARACTERS_A_WORD
    passages = [passage for text in texts for passage in text.passages]
    if sum(len(each.text) for each in passages) > room:
        ranked = [pair for text in texts for query in queries for pair in enumerate(nearest(text, query, 12))]
        passages = list(
            dict.fromkeys(each.sentence.passage for _, each in sorted(ranked, key=lambda pair: pair[0]))
        )
    fitting = [each for each in passages if (room := room - len(each.text)) >= 0]
    return [quote_of(unit) for passage in fitting for unit in units_of(passage)]


def _reply(result: Answered | str, evidence: Evidence, query: Query) -> Reply:
    if isinstance(result, str):
        raise CallError(result)
    by_id, method = {id: quote for quote, id in evidence.ids.items()}, method_of(query.index.settings)
    quotes = [by_id[id] for id in dict.fromkeys(result.cites) if id in by_id][:MOST_QUOTES]
    answer = shortened(result.answer or "", LONGEST_ANSWER)
    if not (answer and quotes):
        return Reply(None, method=method)
    if query.asked.is_requirement and answer.capitalize() in (MET, UNMET):
        answer = answer.capitalize()
        return Reply(answer, Value(answer == MET, "yes/no"), BY_CODE, tuple(quotes), method)
    if evidence.grounds(quotes).inventions(answer):
        return Reply(shortened(quotes[0].quote, LONGEST_ANSWER), None, UNSURE, tuple(quotes), method)
    return Reply(answer, value_of(answer), BY_CODE, tuple(quotes), method)
