"""The models' claims, compared with each other and with the documents. Local models do it."""

import re
from collections.abc import Iterator
from itertools import zip_longest

from markdown_it import MarkdownIt
from markdown_it.token import Token

from ...core.settings import Settings
from ...core.text import words, written_words
from ...extraction.claims.excerpts import Sentence, excerpt_for
from ...extraction.claims.judge import judge
from ...extraction.claims.parsing import content_of, is_in, parse
from ...graph.database import Graph
from ...graph.documents.catalogue import Filters
from ...providers.local.parser import load_parser
from ...providers.local.ranking import rerank
from ..checking.check import check, verdict_of
from ..checking.results import Opinion, Stance
from .record import DocumentQuote, ModelQuote, ModelResult, PanelClaim

MOST_CLAIMS = 40
MOST_SENTENCES = 400
CLAIM_WORDS = range(4, 61)
QUOTES_A_CLAIM = 3
# Another model's sentence with less of a claim's words than this is speaking of something else.
LEAST_COVERAGE = 0.5
# Most claims are about the wider world, so a quote must be plainly on the same matter: the reranker's logit.
LEAST_RELEVANCE = 3.0
# What is left of a citation once its link is gone: "[7]", "(example.org)".
_CITATION = re.compile(r"\s*(?:\[[\d,\s]+\]|\((?:[\w-]+\.)+[a-z]{2,}(?:, (?:[\w-]+\.)+[a-z]{2,})*\))")


def cross_checked(
    graph: Graph, settings: Settings, results: list[ModelResult]
) -> tuple[list[PanelClaim], list[str]]:
    """Compare the models' claims with each other and the documents, and note what was left out."""
    local = settings.model_copy(update={"extractor": "local", "file_search": False, "llm_base_url": None})
    claims, left_out = compared({each.model: each.text for each in results}, local)
    if graph.read("researches/has_documents")[0]["found"]:
        for claim in claims:
            _check(claim, graph, local)
    note = f"The first {len(claims)} claims were checked, and {left_out} further sentences were not."
    return claims, [note] if left_out else []


def compared(texts: dict[str, str], settings: Settings) -> tuple[list[PanelClaim], int]:
    """List each claim once, with what the other models say to it, and count those past the limit."""
    sentences = {model: sentences_of(text, settings) for model, text in texts.items()}
    queues = [[(model, each) for each in theirs if _is_claim(each)] for model, theirs in sentences.items()]
    claims: list[PanelClaim] = []
    settled: set[tuple[str, str]] = set()
    left_out = 0
    # Each model's first, then each one's second: a report opens with what matters most.
    for model, text in filter(None, (each for turn in zip_longest(*queues) for each in turn)):
        if (model, text) in settled:
            continue
        if len(claims) == MOST_CLAIMS:
            left_out += 1
            continue
        claim = PanelClaim(model, text)
        for other in (each for each in sentences if each != model and sentences[each]):
            _hear(claim, other, sentences[other], settings)
        settled |= {(each.model, each.text) for each in claim.agreeing}
        claims.append(claim)
    return claims, left_out


def sentences_of(markdown: str, settings: Settings) -> list[str]:
    """Split Markdown into plain sentences. A table's row counts as one."""
    tokens = MarkdownIt("commonmark", {"html": False}).enable("table").parse(markdown)
    paragraphs = [_plain(tokens[at + 1]) for at, each in enumerate(tokens) if each.type == "paragraph_open"]
    parsed = load_parser(settings.downloads, settings.spacy_model).pipe(paragraphs, disable=["ner"])
    found = [sentence.text.strip() for paragraph in parsed for sentence in paragraph.sents]
    return list(dict.fromkeys([*found, *_rows(tokens)]))[:MOST_SENTENCES]


def _plain(inline: Token) -> str:
    kept = [each for each in inline.children or () if each.type != "image"]
    text = "".join(" " if each.type.endswith("break") else each.content for each in kept)
    return " ".join(_CITATION.sub("", text).split())


def _rows(tokens: list[Token]) -> Iterator[str]:
    header: list[str] = []
    cells: list[str] = []
    for at, token in enumerate(tokens):
        if token.type == "table_open":
            header = []
        elif token.type in ("th_open", "td_open"):
            (header if token.type == "th_open" else cells).append(_plain(tokens[at + 1]))
        elif token.type == "tr_close" and cells:
            pairs = [f"{name} {cell}" for name, cell in zip(header[1:], cells[1:], strict=False) if cell]
            yield f"{cells[0]}: {', '.join(pairs)}."
            cells = []


def _is_claim(sentence: str) -> bool:
    """Whether a sentence can be checked, which takes a figure or a name."""
    written = written_words(sentence)
    is_specific = any(char.isdigit() for char in sentence) or any(word[0].isupper() for word in written[1:])
    return len(words(sentence)) in CLAIM_WORDS and is_specific and not sentence.endswith(("?", ":"))


def _hear(claim: PanelClaim, model: str, sentences: list[str], settings: Settings) -> None:
    parsed = parse(claim.text)
    least = max(1, LEAST_COVERAGE * len(parsed.words))
    near = [
        each for each in sentences if sum(is_in(word, content_of(each)) for word in parsed.words) >= least
    ]
    if not near:
        return
    best = excerpt_for(parsed, [Sentence(each) for each in near], settings).best
    opinion = Opinion.of(judge(excerpt_for(parsed, [best], settings), parsed, settings))
    if opinion.stance:
        side = claim.agreeing if opinion.stance is Stance.AGREES else claim.differing
        side.append(ModelQuote(model, best.text, opinion.explanation))


def _check(claim: PanelClaim, graph: Graph, settings: Settings) -> None:
    cited = check(graph, settings, claim.text, Filters()).citations
    logits = rerank(settings, claim.text, [each.quote for each in cited])
    relevant = [each for each, logit in zip(cited, logits, strict=True) if logit >= LEAST_RELEVANCE]
    counting = [each for each in relevant if each.counts] or relevant
    sides = [[each for each in counting if each.stance is stance] for stance in Stance]
    in_turn = [each for turn in zip_longest(*sides) for each in turn if each]
    claim.verdict = verdict_of({each.stance for each in counting})
    claim.evidence = [
        DocumentQuote(
            *(each.document, each.document_id, each.page, each.quote),
            *(each.passage, each.start, each.end, each.stance, each.explanation),
        )
        for each in in_turn[:QUOTES_A_CLAIM]
    ]
