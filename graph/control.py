"""Start, stop and status, for whichever server the settings point to."""

from ..core.errors import UsageError
from ..core.settings import Settings
from .database import connect
from .schema import open_database
from .server.process import ManagedServer, ServerStatus


def start(settings: Settings) -> ServerStatus:
    open_database(settings).close()
    return status(settings)


def stop(settings: Settings) -> bool:
    if settings.neo4j_uri:
        raise UsageError(
            "NEO4J_URI names a server of your own, and evigraph stops only the one that it runs."
        )
    return ManagedServer(settings).stop()


def status(settings: Settings) -> ServerStatus:
    """Say whether Neo4j runs. For the user's own server, an error says why it cannot be used."""
    if not settings.neo4j_uri:
        return ManagedServer(settings).status()
    connect(settings).close()
    return ServerStatus(running=True, managed=False, bolt=settings.neo4j_uri)
