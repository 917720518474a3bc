"""Every error that evigraph raises on purpose. A message says what happened, and what to do next."""


class EvigraphError(Exception):
    """The root of all of them."""


class UsageError(EvigraphError):
    """A setting, an argument or a query is wrong."""


class NotFoundError(EvigraphError):
    """No document, entity, report, workspace or other such thing goes by that name."""


class ConflictError(EvigraphError):
    """Something goes by that name already."""


class ForbiddenError(EvigraphError):
    """The operator may do this, but a member may not."""


class BusyError(EvigraphError):
    """Too much has been asked at once. The same request can succeed later."""


class UnreadableError(EvigraphError):
    """A file cannot be read. The message gives the cause; whoever reports it adds the file's name."""


class DownloadError(EvigraphError):
    """A model, Java or Neo4j could not be fetched."""


class DatabaseError(EvigraphError):
    """Neo4j cannot be started, reached or used."""


class StorageError(EvigraphError, OSError):
    """A file in the home cannot be written."""

    @classmethod
    def of(cls, file: object, cause: object) -> "StorageError":
        return cls(f"{file} cannot be written: {cause}. If the disk is full, make room and run this again.")


class ProviderError(EvigraphError):
    """An outside service cannot be used."""


class BudgetError(ProviderError):
    """A run has stopped, because its next call could cost more than is left."""


class ConsentError(UsageError):
    """Text would go to Google, and nobody has agreed to that for this workspace. Nothing was sent."""

    def __init__(self, notice: str, advice: str = "") -> None:
        super().__init__(f"{notice} {advice}".strip())
        self.notice = notice
