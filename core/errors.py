"""Every error that evigraph raises on purpose. A message says what happened, and what to do next."""


class EvigraphError(Exception):
    """The root of all of them."""


class UsageError(EvigraphError):
    """A setting, an argument or a query is wrong."""


class NotFoundError(EvigraphError):
    """No document, report or workspace goes by that name."""


class UnreadableError(EvigraphError):
    """A file cannot be read. The message gives the cause; whoever reports it adds the file's name."""


class DownloadError(EvigraphError):
    """A model, Java or Neo4j could not be fetched."""


class DatabaseError(EvigraphError):
    """Neo4j cannot be started, reached or used."""
