"""Words the failure of a job or a research for the member who asked for it."""

import logging

from ...core.errors import DatabaseError, EvigraphError

logger = logging.getLogger(__name__)


def explained(error: Exception, what: str, id: str, advice: str = "") -> str:
    """Give the error's own message, or log one that may name the server's paths or quote a document."""
    if isinstance(error, EvigraphError) and not isinstance(error, DatabaseError):
        return str(error)
    logger.error("The %s %s failed: %s", what, id, error, exc_info=error)
    culprit = "database" if isinstance(error, DatabaseError) else "server"
    return f"The {culprit} could not finish the {what}. The server's log has the cause. {advice}".strip()
