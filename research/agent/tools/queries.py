"""The tools that run Cypher: a saved report, or a query of the model's own."""

from pydantic import Field

from ....graph.database import Row
from ....graph.free_cypher import Caps, read_rows
from ....graph.reports.library import is_confined, list_reports, load_report, require_approved
from ....graph.reports.running import values_for
from .context import Arguments, Result, ToolContext

ROWS = 50


class RunReport(Arguments):
    """Runs a saved report. Without a name, lists the reports and their parameters."""

    name: str | None = None
    parameters: dict[str, str | int | float | bool] = Field(default={})


class RunCypher(Arguments):
    """Runs read-only Cypher. Match on {workspace: $workspace}, and return Citation.quote to be able to cite.

    (Document {name, title, date, kind})-[:STATES]->(Finding {claim, measure, value, unit, period_end})
    -[:CITES]->(Citation {quote, page}); (Finding)-[:AGREES|CONTRADICTS|EXTENDS|QUALIFIES]->(Finding);
    (Document)-[:MENTIONS]->(Entity {name, aliases}), also labelled Person, Organization, Project, Location,
    Product, Concept, Money or Date. AUTHORED, SIGNED, REFERENCES, SUPERSEDES, WORKS_AT, REPORTS_TO, BUDGET,
    DEADLINE, PART_OF, LOCATED_IN and RELATED_TO {label} have in `citations` the ids of their Citations.
    """

    query: str = Field(max_length=10_000)


def run_report(context: ToolContext, asked: RunReport) -> Result:
    if asked.name is None:
        reports = [
            {
                "name": each.name,
                "description": each.description,
                "parameters": list(map(vars, each.parameters)),
            }
            for each in list_reports(context.settings)
        ]
        return {"reports": reports}
    report = load_report(context.settings, asked.name)
    if not context.may_query:
        require_approved(report)
    context.before_report(report.query)
    return _rows(
        context,
        report.query,
        values_for(context.graph, report, asked.parameters),
        context.is_member and is_confined(report, context.is_admin),
    )


def run_cypher(context: ToolContext, asked: RunCypher) -> Result:
    return _rows(context, asked.query, {}, context.is_member)


def _rows(context: ToolContext, query: str, parameters: Row, documents_only: bool) -> Result:
    found = read_rows(
        context.graph, query, parameters, Caps(ROWS, context.settings.query_seconds, documents_only)
    )
    texts = {value for row in found.rows for value in row.values() if isinstance(value, str)}
    citations = context.graph.read("agent/citations_by_text", texts=sorted(texts))
    rows = [_with_quotes(context, row, citations) for row in found.rows]
    return {"rows": rows, "count": len(rows), "truncated": found.truncated}


def _with_quotes(context: ToolContext, row: Row, citations: list[Row]) -> Result:
    """Turn each value that is a citation's text into that quote, if possible of the row's document."""
    values = list(row.values())
    cited: Result = dict(row)
    for column, value in row.items():
        fitting = [each for each in citations if each["text"] == value]
        fitting.sort(key=lambda each: each["document"] not in values)
        for quote in context.quotes_at((each["passage"], each["start"], each["end"]) for each in fitting[:1]):
            cited[column] = quote
    return cited
