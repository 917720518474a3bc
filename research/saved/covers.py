"""The picture at the top of a shared page: by Gemini's image model, or else the research's own graph."""

import base64
import io
import logging
import math
import random
from dataclasses import dataclass, replace
from pathlib import Path

from ...core.errors import ProviderError
from ...core.settings import Settings
from ...core.text import shortened
from ...graph.database import Graph
from ...providers.llm.access import is_allowed
from ...providers.llm.catalogue import Model, Provider
from ..panel.asking import prompt_for, vendors_for
from ..panel.wishes import refused_in, wish_within
from .archive import Research

logger = logging.getLogger(__name__)
WIDTH, HEIGHT = 1260, 540
MOST_HUBS = 8
MOST_DOTS = 90
PLAIN, SUPPORTED, DISPUTED = "#9fb3cf", "#6fcf97", "#f2998e"


@dataclass(frozen=True)
class Dot:
    """A claim, a finding or a web page, and the models or documents that have it."""

    hubs: list[str]
    colour: str = PLAIN


def cover_for(graph: Graph, settings: Settings, research: Research, member: str | None) -> str:
    """Paint or draw a report's cover, as a data URL."""
    painted = _painted(graph, settings, research, member)
    kind, content = ("jpeg", painted) if painted else ("svg+xml", _drawn(research).encode())
    return f"data:image/{kind};base64,{base64.b64encode(content).decode()}"


def _painted(graph: Graph, settings: Settings, research: Research, member: str | None) -> bytes | None:
    """Have Gemini paint a cover from the title alone, if the title may be sent."""
    from PIL import Image

    vendors = vendors_for(graph, settings, member, research.id)
    if research.panel:
        may_send = Provider.GEMINI not in refused_in(wish_within(research.panel.prompt), settings)
    else:
        may_send = is_allowed(settings) and not settings.llm_base_url
    if not (may_send and Provider.GEMINI in vendors.keys):
        return None
    asked = prompt_for("cover", {"title": research.title})
    prompt = replace(asked, draws=True)
    try:
        content = vendors.call(Model(Provider.GEMINI, settings.cover_model), prompt).image
        image = Image.open(io.BytesIO(content or b""), formats=["PNG", "JPEG", "WEBP"]).convert("RGB")
    except (ProviderError, OSError) as error:
        logger.warning("%s gave no cover, so the research's graph is drawn. %s", settings.cover_model, error)
        return None
    image.thumbnail((WIDTH, WIDTH))
    image.save(small := io.BytesIO(), "JPEG", quality=85)
    return small.getvalue()


def _drawn(research: Research) -> str:
    """The hubs stand on an ellipse. A dot lies around its one hub, or between its several."""
    from jinja2 import Template

    names, dots = _graph_of(research)
    turns = [math.pi * (1 + 2 * at / len(names[:MOST_HUBS])) + 0.25 for at in range(len(names[:MOST_HUBS]))]
    spread = 0.3 if len(names) > 1 else 0
    hubs = {
        name: (WIDTH * (0.5 + spread * math.cos(turn)), HEIGHT * (0.5 + 0.8 * spread * math.sin(turn)))
        for name, turn in zip(names, turns, strict=False)
    }
    chance, placed = random.Random(research.id), []
    for dot in dots[:MOST_DOTS]:
        if ends := [hubs[name] for name in dot.hubs if name in hubs]:
            angle, distance = chance.uniform(0, math.tau), chance.uniform(60, 120)
            x = sum(end[0] for end in ends) / len(ends) + 1.5 * distance * math.cos(angle)
            y = sum(end[1] for end in ends) / len(ends) + distance * math.sin(angle)
            placed.append({"x": x, "y": y, "ends": ends, "colour": dot.colour})
    template = Template(Path(__file__).with_name("cover.svg").read_text(encoding="utf-8"), autoescape=True)
    return template.render(width=WIDTH, height=HEIGHT, hubs=hubs, dots=placed, shortened=shortened)


def _graph_of(research: Research) -> tuple[list[str], list[Dot]]:
    if panel := research.panel:
        dots, citing = [], {}
        for claim in panel.claims:
            is_disputed = claim.differing or claim.verdict in ("contradicts", "mixed")
            colour = DISPUTED if is_disputed else SUPPORTED if claim.agreeing or claim.evidence else PLAIN
            names = [panel.name_of(each.model) for each in (claim, *claim.agreeing, *claim.differing)]
            dots.append(Dot(names, colour))
        for result in panel.completed:
            for source in result.sources:
                citing.setdefault(source.url, []).append(result.provider.label)
        return [each.provider.label for each in panel.completed], [*dots, *map(Dot, citing.values())]
    report = research.report
    assert report
    dots = []
    for each in report.findings:
        cited = [
            report.citations[number - 1] for number in each.citations + each.supporting + each.contradicting
        ]
        colour = DISPUTED if each.contradicting else SUPPORTED if each.supporting else PLAIN
        dots.append(Dot(list({citation.document: None for citation in cited}), colour))
    return list(dict.fromkeys(source.document for source in report.sources)), dots
