"""Prometheus metrics, for the operator. No label names a workspace, a member or a document."""

import hmac
from collections.abc import Iterator
from contextlib import suppress

from fastapi import APIRouter, HTTPException, Request, Response
from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.exposition import choose_encoder
from prometheus_client.registry import Collector

from ... import cypher
from ...core.errors import EvigraphError
from ...graph.workspaces.jobs import JobState
from ...providers.llm.ledger import totals_of_home
from ...providers.tasks.options import Queue
from .guard import Shared
from .service import Service

router = APIRouter()
# From a look-up to an agent's answer.
SECONDS = (0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60)
CONTENTS = ("workspaces", "documents", "passages", "findings", "entities")


class Metrics:
    def __init__(self, service: Service) -> None:
        self.registry = registry = CollectorRegistry()
        self.requests = Counter(
            "evigraph_http_requests", "Requests answered.", ["method", "route", "status"], registry=registry
        )
        self.seconds = Histogram(
            "evigraph_http_request_duration_seconds",
            "Time to the last byte.",
            ["method", "route"],
            buckets=SECONDS,
            registry=registry,
        )
        self.open = Gauge("evigraph_http_requests_in_progress", "Requests under way.", registry=registry)
        ProcessCollector(registry=registry)
        registry.register(_Installation(service))


class _Installation(Collector):
    """Read when it is asked for, so it includes what other processes have done."""

    def __init__(self, service: Service) -> None:
        self._service = service

    def collect(self) -> Iterator[Metric]:
        of_graph: list[Metric] = []
        with suppress(EvigraphError):
            of_graph = list(self._graph())
        yield GaugeMetricFamily("evigraph_database_up", "Whether Neo4j answers.", bool(of_graph))
        yield from of_graph
        yield from self._spending()
        if self._service.settings.broker_url:
            yield from self._queues()

    def _queues(self) -> Iterator[Metric]:
        from redis.exceptions import RedisError

        from ...providers.tasks.broker import broker_of

        broker = broker_of(self._service.settings)
        waiting = GaugeMetricFamily("evigraph_errands_waiting", "For a worker.", labels=["queue"])
        served = GaugeMetricFamily("evigraph_queue_served", "Whether a worker takes it.", labels=["queue"])
        with suppress(RedisError):
            for queue in Queue:
                waiting.add_metric([queue], broker.waiting(queue))
                served.add_metric([queue], broker.is_served(queue))
        yield GaugeMetricFamily("evigraph_broker_up", "Whether Redis answers.", bool(served.samples))
        yield from (waiting, served)

    def _graph(self) -> Iterator[Metric]:
        [totals] = self._service.database.run(cypher.load("metrics/totals"))  # once, without retries
        for name in CONTENTS:
            yield GaugeMetricFamily(f"evigraph_{name}", f"The {name} in the database.", totals[name])
        totals["jobs"] = {state.value: 0 for state in JobState} | dict(totals["jobs"])
        for name in ("jobs", "researches"):
            family = GaugeMetricFamily(f"evigraph_{name}", f"The {name} on record.", labels=["state"])
            for state, count in dict(totals[name]).items():
                family.add_metric([state], count)
            yield family

    def _spending(self) -> Iterator[Metric]:
        labels = ["purpose", "model"]
        calls = CounterMetricFamily("evigraph_model_calls", "Calls to outside models.", labels=labels)
        tokens = CounterMetricFamily("evigraph_model_tokens", "Their tokens.", labels=[*labels, "direction"])
        cost = CounterMetricFamily("evigraph_model_cost_dollars", "Their known cost.", labels=labels)
        for each in totals_of_home(self._service.settings.home):
            calls.add_metric([each.purpose, each.model], each.calls)
            tokens.add_metric([each.purpose, each.model, "input"], each.input_tokens)
            tokens.add_metric([each.purpose, each.model, "output"], each.output_tokens)
            cost.add_metric([each.purpose, each.model], each.cost or 0)
        yield from (calls, tokens, cost)


@router.get("/metrics", include_in_schema=False)
def metrics(request: Request, service: Shared) -> Response:
    """Give the metrics, for the operator's token only: even totals tell what another workspace is doing."""
    if service.settings.metrics_token is None:
        raise HTTPException(404, "The metrics are off. EVIGRAPH_METRICS_TOKEN turns them on.")
    expected = f"Bearer {service.settings.metrics_token.get_secret_value()}"
    if not hmac.compare_digest(request.headers.get("authorization", "").encode(), expected.encode()):
        message = "Send EVIGRAPH_METRICS_TOKEN: `Authorization: Bearer TOKEN`."
        raise HTTPException(401, message, {"WWW-Authenticate": "Bearer"})
    encode, media_type = choose_encoder(request.headers.get("accept", ""))
    content = encode(request.app.state.metrics.registry)
    return Response(content, headers={"Content-Type": media_type, "Cache-Control": "no-store"})
