"""DOIs and arXiv ids, each in its one spelling."""

from .cues import CUES

_ARXIV_DOI = "10.48550/"


def find_doi(text: str) -> str | None:
    """Find a DOI. arXiv's own are left to `find_arxiv`, as the published version will have another."""
    found = CUES["doi"].search(text)
    if not found or found[0].startswith(_ARXIV_DOI):
        return None
    doi = found[0].replace("\n", "").lower().rstrip(".,;]")
    return doi.rstrip(").") if doi.count(")") > doi.count("(") else doi


def find_arxiv(text: str) -> str | None:
    found = CUES["arxiv"].search(text)
    return "".join(found[1].split()) if found else None
