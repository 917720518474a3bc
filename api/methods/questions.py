"""The methods of `Evigraph` that search and answer."""

from collections.abc import Callable
from functools import cache
from typing import Annotated

from ...core.choices import choose
from ...graph.documents.catalogue import Filters
from ...graph.rereading import rereading
from ...insights.health import scores
from ...insights.health.sources import with_stale_sources
from ...research import activity
from ...research.answers.ask import ask
from ...research.answers.conversation import MOST_TURNS, History, checked_history
from ...research.answers.results import Answer
from ...research.retrieval.results import Hit, Mode
from ...research.retrieval.search import LONGEST_QUERY, MOST_HITS, search
from ..arguments import AsOf, Documents, Folder, OfKind, Since, Tag
from ..operation import READER, Argument, operation
from .base import Methods, several

Question = Annotated[str, Argument(most=LONGEST_QUERY)]
Turns = Annotated[History, Argument("The conversation so far, the oldest turn first.", most=MOST_TURNS)]


class Questions(Methods):
    @operation(READER, "POST /search", command="search", tool=True, wrap="hits")
    def search(
        self,
        query: Question,
        k: Annotated[int, Argument("How many passages.", least=1, most=MOST_HITS, flags="-k")] = 5,
        *,
        mode: Annotated[str, Argument("How to rank them.", choices=Mode)] = "graph",
        documents: Documents = (),
        folder: Folder = None,
        tag: Tag = None,
        kind: OfKind = None,
        since: Since = None,
        as_of: AsOf = None,
    ) -> list[Hit]:
        """Find the passages that bear on a query, the best first."""
        chosen = choose(Mode, mode, "search mode")
        filters = Filters(several(documents), folder, tag, kind, since, as_of)
        hits = rereading(search)(self._graph, self.settings, query, k, chosen, filters)
        activity.record(self.settings, "search", query, hits)
        return hits

    @operation(READER, "POST /ask", command="ask", tool=True)
    def ask(
        self,
        question: Question,
        *,
        history: Turns = (),
        documents: Documents = (),
        folder: Folder = None,
        tag: Tag = None,
        kind: OfKind = None,
        since: Since = None,
        as_of: AsOf = None,
        on_sentence: Callable[[str], None] | None = None,
    ) -> Answer:
        """Answer a question with quotes, a path and any conflict, or else give the closest passages.

        While a model writes, `on_sentence` is given each sentence that has been verified.
        """
        filters = Filters(several(documents), folder, tag, kind, since, as_of)
        # A second reading streams the same sentences, and the cache passes each on once.
        listener = cache(on_sentence) if on_sentence else None
        answer = rereading(ask)(
            self._graph, self.settings, question, filters, checked_history(history), listener
        )
        activity.record(self.settings, "ask", question, answer.citations)
        return rereading(with_stale_sources)(self._graph, self.settings, answer, scores.today())
