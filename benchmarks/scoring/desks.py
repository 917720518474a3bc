"""Scorers of a team's folder, of conversations, and of sentences that were written from passages."""

import re
import zlib
from collections import Counter

from .measures import Tally, key, percent, words
from .run import Figures, Row, Run

AT_A_GLANCE = 500  # characters
VERSIONS = (
    "MATCH (a:Document {workspace: $workspace})-[:SUPERSEDES]->(b:Document) RETURN a.key AS new, b.key AS old"
)
CONFLICTS = """
MATCH (a:Citation)<-[:CITES]-(:Finding {workspace:
$workspace})-[:CONTRADICTS]->(:Finding)-[:CITES]->(b:Citation)
RETURN DISTINCT a.quote AS a, b.quote AS b
"""


def desk(run: Run) -> Figures:
    """Each part is scored where the set has its gold."""
    figures = run.ingest(run.folder / "docs")
    for part, scorer in (("questions", _answers), ("conflicts", _conflicts), ("claims", _claims)):
        if (run.folder / f"{part}.jsonl").exists():
            figures |= scorer(run)
    return figures


def conversations(run: Run) -> Figures:
    """`cited`: an answer is given, and its first citation is in a passage that the writer used."""
    questions = run.rows("questions.jsonl")
    run.ingest(run.folder / "corpus.jsonl")
    replies = run.batch(
        "ask", rows=[{name: row[name] for name in ("question", "history")} for row in questions]
    )
    cited = [
        bool(reply["answer"]) and reply["citations"][0]["document"] in row["support"]
        for row, reply in zip(questions, replies, strict=True)
        if row["support"]
    ]
    declined = [
        not reply["answer"] for row, reply in zip(questions, replies, strict=True) if not row["support"]
    ]
    return {
        "cited": percent(sum(cited), len(cited)),
        "unanswerable_declined": percent(sum(declined), len(declined)),
    }


def written(run: Run) -> Figures:
    """All the sentences are true."""
    pairs = [row | {"id": f"e{zlib.crc32(row['a'].encode()):08x}"} for row in run.rows("pairs.jsonl")]
    run.ingest(run.file_of(list({row["id"]: {"id": row["id"], "text": row["a"]} for row in pairs}.values())))
    replies = run.batch("check", rows=[{"claim": row["b"], "documents": [row["id"]]} for row in pairs])
    verdicts = Counter(reply["verdict"] for reply in replies)
    return {
        "accepted": percent(verdicts["agrees"], len(pairs)),
        "called_false": percent(verdicts["contradicts"], len(pairs)),
    }


def _has(text: str, wanted: str) -> bool:
    """Without Markdown's link targets and citation marks, so that a quote matches however it was read."""
    part, whole = (key(re.sub(r"\]\([^)]*\)|\[\d+\]", " ", each)) for each in (wanted, text))
    return part in whole


def _is_right(question: Row, reply: Row) -> bool:
    glance = f"{reply['answer'][:AT_A_GLANCE]} {reply['text'][:AT_A_GLANCE]}"
    accepted = [(strings, glance) for strings in question["accept"]]
    if len(words(reply["answer"])) <= 8:
        accepted += [(strings, reply["answer"]) for strings in question.get("accept_if_short", [])]
    return any(all(_has(text, string) for string in strings) for strings, text in accepted)


def _answers(run: Run) -> Figures:
    counts: Counter[str] = Counter()
    for question, reply in run.ask(run.rows("questions.jsonl")):
        if question["accept"] is None:
            outcome = "invented" if reply["answer"] else "refused"
        else:
            outcome = (
                "declined" if not reply["answer"] else "right" if _is_right(question, reply) else "wrong"
            )
        counts[outcome] += 1
        if outcome not in ("right", "refused"):
            run.miss(outcome, question["question"], reply["text"][:200])
    answerable = counts["right"] + counts["wrong"] + counts["declined"]
    return {
        "right": percent(counts["right"], answerable),
        "wrong": percent(counts["wrong"], answerable),
        "unanswerable_declined": percent(counts["refused"], counts["refused"] + counts["invented"]),
    }


def _conflicts(run: Run) -> Figures:
    """Recall is of the plain conflicts. The gold is not complete, so precision is a lower bound."""
    found = [
        tuple(row[end].rpartition("/docs/")[2] for end in ("old", "new"))
        for row in run.call("query", VERSIONS)
    ]
    versions = Tally().add(found, [(row["old"], row["new"]) for row in run.all_rows("versions.jsonl")])
    gold, links = run.all_rows("conflicts.jsonl"), run.call("query", CONFLICTS)

    def joins(link: Row, row: Row) -> bool:
        return any(_has(link["a"], row[x]) and _has(link["b"], row[y]) for x, y in ("ab", "ba"))

    recalled = [any(joins(link, row) for link in links) for row in gold if row.get("plain")]
    listed = [any(joins(link, row) for row in gold) for link in links]
    return versions.figures("version") | {
        "conflict_recall": percent(sum(recalled), len(recalled)),
        "conflict_precision": percent(sum(listed), len(listed)),
    }


def _claims(run: Run) -> Figures:
    rows = run.rows("claims.jsonl")
    replies = run.batch("check", rows=[{"claim": row["claim"]} for row in rows])
    verdicts = [reply["verdict"].replace("unknown", "unrelated") for reply in replies]
    wrong = [verdict for verdict, row in zip(verdicts, rows, strict=True) if verdict != row["label"]]
    return {
        "claim_accuracy": percent(len(rows) - len(wrong), len(rows)),
        "claim_false_verdicts": percent(sum(each in ("agrees", "contradicts") for each in wrong), len(rows)),
    }
