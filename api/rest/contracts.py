"""The route that shows a contract's terms."""

from dataclasses import dataclass, field

from ...core.contracts import Contract
from ...core.errors import NotFoundError
from ...graph.documents.listing import require_stored
from .guard import READER, CallersWorkspace, guarded_router
from .parameters import Id

router = guarded_router("documents")


@dataclass(frozen=True)
class ContractQuote:
    quote: str
    page: int | None


@dataclass(frozen=True)
class Party(ContractQuote):
    name: str


@dataclass(frozen=True)
class Signatory(Party):
    role: str | None
    party: str | None


@dataclass(frozen=True)
class ContractTerms(Contract):
    """A contract's terms. `quotes` has the sentence behind each that is not null."""

    parties: list[Party] = field(default_factory=list)
    signatories: list[Signatory] = field(default_factory=list)
    quotes: dict[str, ContractQuote] = field(default_factory=dict)


@router.get("/documents/{document_id}/contract", openapi_extra=READER, response_model=ContractTerms)
def get_contract(workspace: CallersWorkspace, document_id: Id) -> dict[str, object]:
    """Give a contract's parties, signatories, dates, renewal, notice period and governing law."""
    details = workspace.document(require_stored(workspace.graph, document_id))
    if details.contract is None:
        raise NotFoundError(f"{details.name} was not read as a contract. List those with kind=contract.")
    return details.contract
