"""Sets of whole files, with what must be read from each."""

import re
import unicodedata
from collections import defaultdict
from pathlib import Path

from .measures import Tally, key, name_key, overlap, percent
from .run import Figures, Row, Run

AUTHORS = """MATCH (p:Person)-[:AUTHORED]->(d:Document {workspace: $workspace})
RETURN p.aliases AS aliases, d.name AS document"""
LINKS = """MATCH (a:Document {workspace: $workspace})-[r:SUPERSEDES|REFERENCES]->(b:Document)
RETURN a.name AS a, type(r) AS type, b.name AS b"""
TOP_FINDINGS = 20
SAME_SENTENCE = 0.6

Pairs = set[tuple[str, str]]


def proposals(run: Run) -> Figures:
    """Python Enhancement Proposals. A link that a header makes does not count as a reference."""
    gold, figures = run.all_rows("gold.jsonl"), run.ingest(run.folder / "docs")
    found: dict[str, Pairs] = defaultdict(set)
    for row in run.call("query", LINKS):
        found[row["type"]].add((Path(row["a"]).stem, Path(row["b"]).stem))
    authors = {(row["id"], key(name)) for row in gold for name in row["authors"]}
    supersedes = _links(gold, "replaces") | _reversed(_links(gold, "superseded_by"))
    in_header = supersedes | _reversed(supersedes) | _links(gold, "requires")
    for name, ours, theirs in (
        ("authored", _credited(run, authors), authors),
        ("supersedes", found["SUPERSEDES"], supersedes),
        ("references", found["REFERENCES"] - in_header, _links(gold, "references") - in_header),
    ):
        figures |= Tally().add(ours, theirs).figures(name)
        run.miss(name, "extra", ours - theirs, "absent", theirs - ours)
    return figures | _flagged(run, {old for _, old in supersedes}, len(gold))


def _flagged(run: Run, replaced: set[str], documents: int) -> Figures:
    scored = run.call("health", "--limit", documents)
    flagged = {Path(row["document"]).stem for row in scored if "superseded" in row["signals"]}
    return {
        "scored": percent(len(scored), documents),
        "replaced_flagged": percent(len(flagged & replaced), len(replaced)),
    }


def _links(gold: list[Row], field: str) -> Pairs:
    present = {row["id"] for row in gold}
    return {(row["id"], other) for row in gold for other in present.intersection(row[field]) - {row["id"]}}


def _reversed(pairs: Pairs) -> Pairs:
    return {(second, first) for first, second in pairs}


def _credited(run: Run, authors: Pairs) -> Pairs:
    """A person counts once for a document, by the spelling that is right if one is."""
    credited = set()
    for row in run.call("query", AUTHORS):
        spellings = {(Path(row["document"]).stem, key(alias)) for alias in row["aliases"]}
        credited.add(min(spellings & authors or spellings))
    return credited


def contracts(run: Run) -> Figures:
    parties, verdicts = Tally(), defaultdict(list)
    for row, document in run.extract(run.rows("gold.jsonl")):
        signers = {name_key(each["head"]) for each in document["relations"] if each["type"] == "SIGNED"}
        parties.add(signers, set(map(name_key, row["parties"])))
        terms = document["contract"] or {}
        for field, found, wanted in (
            ("date", document["date"], row["effective_date"]),
            ("law", key(terms.get("governing_law") or ""), key(row["jurisdiction"] or "")),
            ("term", terms.get("term_months"), _months(row["term"] or "")),
        ):
            if wanted:
                verdicts[field].append(found == wanted)
            if wanted and found != wanted:
                run.miss(row["id"], field, found, "for", wanted)
    accuracies = {f"{field}_accuracy": percent(sum(each), len(each)) for field, each in verdicts.items()}
    return parties.figures("party") | accuracies


def _months(term: str) -> int | None:
    match = re.fullmatch(r"(\d+) (year|month)s?", term)
    return match and int(match[1]) * (12 if match[2] == "year" else 1)


def papers(run: Run) -> Figures:
    """How many of a paper's most salient findings are sentences that state its contribution."""
    gold, titled, useful = run.rows("gold.jsonl"), 0, 0
    for row, document in run.extract(gold):
        titled += key(document["title"]) == key(row["title"])
        top = sorted(document["findings"], key=lambda finding: -finding["salience"])[:TOP_FINDINGS]
        for sentence in set(row["findings"]):
            useful += any(overlap(finding["quote"], sentence) >= SAME_SENTENCE for finding in top)
    return {
        "title_accuracy": percent(titled, len(gold)),
        "finding_precision_at_20": percent(useful, TOP_FINDINGS * len(gold)),
    }


def formats(run: Run) -> Figures:
    manifest, passed = run.rows("manifest.jsonl"), 0
    for row in manifest:
        password = ["--password", row["password"]] if row.get("password") else []
        faults = _misread(row, run.call("extract", run.folder / row["file"], *password, may_fail=True))
        passed += not faults
        if faults:
            run.miss(row["file"], row["feature"], faults)
    return {"files": len(manifest), "read_right": percent(passed, len(manifest))}


def _misread(row: Row, documents: list[Row]) -> list[str]:
    if row.get("unreadable"):
        return [] if any(document.get("error") for document in documents) else ["no error"]
    titles = [document.get("title") or "" for document in documents]
    passages = [passage["text"] for document in documents for passage in document.get("passages", [])]
    text = _squeezed(" ".join(titles + passages))
    lost = [phrase for phrase in row["phrases"] if _squeezed(phrase) not in text]
    return lost + [phrase for phrase in row.get("absent", []) if _squeezed(phrase) in text]


def _squeezed(text: str) -> str:
    return "".join(unicodedata.normalize("NFKC", text).split())
