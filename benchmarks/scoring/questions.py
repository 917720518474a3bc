"""Sets that put questions and claims to an ingested corpus."""

import re
from collections import Counter
from pathlib import Path

from .measures import Tally, overlap, percent
from .run import Figures, Row, Run

MOST_ASKED = 200
MOST_AMOUNTS = 4
# So that an answer cannot win by listing every figure.
ANSWER_LENGTH = 1500
LINKS = "MATCH (:Finding {workspace: $workspace})-[r]->(:Finding) RETURN type(r) AS type, count(*) AS links"


def multi_hop(run: Run) -> Figures:
    questions = run.rows("questions.jsonl")
    figures = {"questions": len(questions)} | run.ingest(run.folder / "corpus.jsonl")
    recalled = {2: 0.0, 5: 0.0}
    for question, hits in run.search(questions, 15):
        support, documents = set(question["support"]), list(dict.fromkeys(hit["document"] for hit in hits))
        for k in recalled:
            recalled[k] += len(support.intersection(documents[:k])) / len(support)
        if not support.issubset(documents[:5]):
            run.miss(question["question"])
    figures |= {f"recall_at_{k}": percent(share, len(questions)) for k, share in recalled.items()}
    if run.mode == "graph":
        figures["answer_f1"] = _answer_f1(run, [row for row in questions if row["answers"]][:MOST_ASKED])
    return figures


def _answer_f1(run: Run, questions: list[Row]) -> float:
    total = 0.0
    for question, reply in run.ask(questions):
        score = max(overlap(reply["answer"] or "", answer) for answer in question["answers"])
        total += score
        if score < 0.5:
            run.miss(question["question"], question["answers"], "as", reply["answer"])
    return percent(total, len(questions))


def languages(run: Run) -> Figures:
    """Questions in their paragraph's language (`same`) and in English (`across`)."""
    figures = run.ingest(run.folder / "corpus.jsonl")
    for kind in ("same", "across"):
        asked = [row for row in run.rows("questions.jsonl") if row["type"] == kind]
        found = sum(
            row["support"][0] in {hit["document"] for hit in hits} for row, hits in run.search(asked, 3)
        )
        right = sum(_shows(reply, row["answers"][0]) for row, reply in run.ask(asked))
        figures |= {
            f"{kind}_hit_at_3": percent(found, len(asked)),
            f"{kind}_right": percent(right, len(asked)),
        }
    return figures


def _shows(reply: Row, answer: str) -> bool:
    """Within what a reader takes in at a glance, whatever its spaces and signs."""
    shown = f"{reply['answer'][:500]} {reply['text'][:500]}" if reply["answer"] else ""
    return re.sub(r"\W", "", answer.casefold()) in re.sub(r"\W", "", shown.casefold())


def claims(run: Run) -> Figures:
    """Each claim is checked against the one document that holds its evidence."""
    pairs = run.rows("pairs.jsonl")
    run.ingest(
        run.file_of([{"id": row["id"], "title": row.get("topic", ""), "text": row["a"]} for row in pairs])
    )
    replies = run.batch("check", rows=[{"claim": row["b"], "documents": [row["id"]]} for row in pairs])
    right, tallies = 0, {"contradicts": Tally(), "agrees": Tally()}
    for pair, reply in zip(pairs, replies, strict=True):
        verdict = reply["verdict"].replace("unknown", "unrelated")
        right += verdict == pair["label"]
        for label, tally in tallies.items():
            tally.add({verdict} & {label}, {pair["label"]} & {label})
        if verdict != pair["label"]:
            run.miss(pair["label"], "as", verdict, "|", pair["a"][:200], "|", pair["b"])
    figures = {"accuracy": percent(right, len(pairs))}
    for label, tally in tallies.items():
        figures |= tally.figures(label)
    return figures


def pages(run: Run) -> Figures:
    questions = run.rows("questions.jsonl")
    figures, found = run.ingest(run.folder / "docs"), 0
    for question, hits in run.search(questions, 10):
        wanted = {(Path(each["file"]).name, each["page"]) for each in question["evidence"]}
        if any((hit["document"], hit["page"]) in wanted for hit in hits):
            found += 1
        else:
            run.miss(question["question"], wanted)
    return figures | {"questions": len(questions), "page_hit_at_10": percent(found, len(questions))}


def filings(run: Run) -> Figures:
    questions = run.rows("questions.jsonl")
    figures, recalled = run.ingest(run.folder / "docs"), 0.0
    for question, hits in run.search(questions, 10):
        support = {Path(file).name for file in question["support"]}
        recalled += len(support & {hit["document"] for hit in hits}) / len(support)
    figures["file_recall_at_10"] = percent(recalled, len(questions))
    figures["figure_recall"] = _figure_recall(run, questions)
    links = Counter({row["type"]: row["links"] for row in run.call("query", LINKS)})
    types = ("CONTRADICTS", "AGREES", "EXTENDS", "QUALIFIES")
    return figures | {f"{type.lower()}_count": links[type] for type in types}


def _figure_recall(run: Run, questions: list[Row]) -> float:
    """On the questions about tables whose gold answer has a few amounts of money."""
    about_tables = {row["question"]: row for row in questions if row["chunk_type"] == "Table"}
    asked = [row for row in about_tables.values() if 0 < len(_gold_amounts(row)) <= MOST_AMOUNTS]
    recalled = 0.0
    for question, reply in run.ask(asked):
        wanted = _gold_amounts(question)
        absent = wanted - _amounts((reply["text"] or "")[:ANSWER_LENGTH])
        recalled += 1 - len(absent) / len(wanted)
        if absent:
            run.miss(question["question"], absent)
    return percent(recalled, len(asked))


def _gold_amounts(question: Row) -> set[str]:
    return _amounts(question["answers"][0], prefix=r"\$\s?")


def _amounts(text: str, prefix: str = "") -> set[str]:
    """Their significant digits, so that $1,875 million is $1.875 billion."""
    numbers = re.findall(prefix + r"(\d{1,3}(?:,\d{3})+|\d+\.\d+)", text)
    return {re.sub(r"\D", "", number).strip("0") for number in numbers}
