"""The agent's tools. Each also works alone, and needs no key."""

from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from ....core.errors import NotFoundError, UsageError
from ....graph.rereading import rereading
from ....providers.llm.messages import Function
from ....providers.llm.structured import described
from . import arithmetic, documents, queries, searching
from .context import Result, Tool, ToolContext


def _sees_all(context: ToolContext) -> bool:
    """Whether there is no filter. A query cannot be held to one."""
    return not any(vars(context.filters).values())


TOOLS = (
    Tool("vector_search", searching.VectorSearch, searching.vector_search),
    Tool("entity_lookup", searching.EntityLookup, searching.entity_lookup),
    Tool("graph_traverse", searching.GraphTraverse, searching.graph_traverse),
    Tool("document_summarize", documents.DocumentSummarize, documents.document_summarize),
    Tool("extract_data", documents.ExtractData, documents.extract_data),
    Tool("compare_documents", documents.CompareDocuments, documents.compare_documents),
    Tool("calculate", arithmetic.Calculate, arithmetic.calculate),
    Tool("run_report", queries.RunReport, queries.run_report, _sees_all),
    Tool(
        "run_cypher",
        queries.RunCypher,
        queries.run_cypher,
        lambda context: context.may_query and _sees_all(context),
    ),
)


def offered(context: ToolContext) -> list[Tool]:
    return [tool for tool in TOOLS if tool.is_offered(context)]


def declaration(tool: Tool) -> Function:
    schema = tool.arguments.model_json_schema()
    description = " ".join(schema.pop("description").split())
    return Function(tool.name, description, schema)


def use_tool(context: ToolContext, name: str, arguments: Mapping[str, Any]) -> Result:
    tools = {tool.name: tool for tool in offered(context)}
    if name not in tools:
        raise NotFoundError(f"There is no tool {name} here. The tools are {', '.join(tools)}.")
    try:
        asked = tools[name].arguments.model_validate(arguments)
    except ValidationError as error:
        raise UsageError(f"The arguments of {name} are wrong. {'; '.join(described(error))}.") from None
    return rereading(tools[name].run)(context, asked)
