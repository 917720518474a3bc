"""Sets of names: those in a text, the relations between them, and which two are one."""

from .measures import Tally, name_key
from .run import Figures, Row, Run


def entities(run: Run) -> Figures:
    """Only the types that the set labels count."""
    labelled, texts = run.all_rows("docs.jsonl"), run.rows("docs.jsonl")
    types = {each["type"] for text in labelled for each in text["entities"]} - {"OTHER"}
    kinds = {each["type"] for text in labelled for each in text["relations"]} - {"OTHER"}
    corpus = run.file_of([{"id": text["id"], "text": text["text"]} for text in texts])
    extracted = {document["name"]: document for document in run.call("extract", corpus)}
    mentions, relations = Tally(), Tally()
    for text in texts:
        document = extracted[text["id"]]
        for tally, found, gold in (
            (mentions, _named(document["mentions"], types), _named(text["entities"], types)),
            (relations, _related(document["relations"], kinds), _related(text["relations"], kinds)),
        ):
            tally.add(found, gold)
            if found != gold:
                run.miss(text["id"], "extra", found - gold, "absent", gold - found)
    return mentions.figures("entity") | (relations.figures("relation") if kinds else {})


def _named(mentions: list[Row], types: set[str]) -> set[tuple[str, ...]]:
    return {(name_key(each["text"]), each["type"]) for each in mentions if each["type"] in types}


def _related(relations: list[Row], kinds: set[str]) -> set[tuple[str, ...]]:
    counted = [each for each in relations if each["type"] in kinds]
    return {(name_key(each["head"]), each["type"], name_key(each["tail"])) for each in counted}


def matches(run: Run) -> Figures:
    """`merge` counts the automatic merges, and `proposed` also the pairs sent to review."""
    pairs = [pair for pair in run.rows("pairs.jsonl") if not pair.get("doubtful")]
    asked = [{"a": pair["a"], "b": pair["b"], "type": pair["type"]} for pair in pairs]
    merged, proposed = Tally(), Tally()
    for pair, reply in zip(pairs, run.batch("entities", "match", rows=asked), strict=True):
        gold, decision = ["same"] if pair["same"] else [], reply["decision"]
        merged.add(["same"] if decision == "same" else [], gold)
        proposed.add(["same"] if decision != "different" else [], gold)
        if decision == ("different" if pair["same"] else "same"):
            run.miss(pair["a"], "|", pair["b"], "as", decision)
    return merged.figures("merge") | proposed.figures("proposed")
