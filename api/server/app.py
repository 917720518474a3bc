"""Assembles the routes into an application."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import metadata

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from ...core.settings import Settings
from ...graph.database import Database
from ..mcp.http import McpEndpoint
from ..rest import (
    checking,
    contracts,
    documents,
    exports,
    irregular,
    jobs,
    metrics,
    research,
    shared,
    streaming,
)
from ..rest.description import add_examples, introduction
from ..rest.errors import handle_errors
from ..rest.observing import Observing
from ..rest.routes import derived_routers
from ..rest.service import Service
from ..web.app import create_site
from ..web.links import ROOT
from . import public


def create_app(database: Database, settings: Settings) -> FastAPI:
    service = Service(database, settings)
    mcp = McpEndpoint(service)

    @asynccontextmanager
    async def running_jobs(app: FastAPI) -> AsyncIterator[None]:
        service.runner.start()
        service.researcher.start()
        service.panels.start()
        if settings.schedule:
            service.scheduler.start()
        async with mcp.running():
            yield
        if settings.schedule:
            service.scheduler.stop()
        service.panels.stop()
        service.researcher.stop()
        service.runner.stop()

    app = FastAPIOffline(
        title="evigraph",
        version=metadata.version("evigraph"),
        description=introduction(settings),
        docs_url=None,  # ours takes the key from the link
        redoc_url=None,
        static_url="/docs-assets",
        lifespan=running_jobs,
        redirect_slashes=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state.service = service
    app.state.metrics = metrics.Metrics(service)
    app.add_middleware(Observing, metrics=app.state.metrics)
    handle_errors(app)
    for module in (shared, jobs, documents, contracts, streaming, checking, research, exports, irregular):
        app.include_router(module.router)
    for router in (*derived_routers(), metrics.router, public.router):
        app.include_router(router)
    app.add_route("/mcp", mcp, ["POST"], include_in_schema=False)  # pyright: ignore[reportArgumentType]
    app.mount(ROOT, create_site(service))
    add_examples(app.openapi())
    return app
