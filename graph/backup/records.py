"""A node and the relationships that leave it, as one line of a backup. Later releases must read these.

No property can be a map, so a map with one key stands for a value that JSON lacks: {"date": "2025-03-03"}.
"""

import base64
import json
import struct
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC
from typing import Any

import pytz
from neo4j.spatial import CartesianPoint, Point, WGS84Point
from neo4j.time import Date, DateTime, Duration, Time

from ...core.errors import DatabaseError

Properties = dict[str, Any]
VECTORS = ("embedding", "multilingual_embedding")
GEOGRAPHIC_SYSTEMS = (4326, 4979)


@dataclass(frozen=True)
class Link:
    type: str
    end: str  # the `ref` of a node
    properties: Properties


@dataclass(frozen=True)
class Record:
    ref: str  # tells it from the other nodes of its backup, and means nothing outside it
    labels: list[str]
    properties: Properties
    links: list[Link]

    def as_line(self) -> bytes:
        properties = dict(self.properties)
        for name in VECTORS:
            if isinstance(vector := properties.get(name), list):
                properties[name] = {"float32": _base64(struct.pack(f"<{len(vector)}f", *vector))}
        links = [[link.type, link.end, _tagged(link.properties)] for link in self.links]
        fields = [self.ref, self.labels, _tagged(properties), links]
        return json.dumps(fields, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"

    @classmethod
    def from_line(cls, line: bytes) -> "Record":
        ref, labels, properties, links = json.loads(line)
        return cls(
            ref, labels, _typed(properties), [Link(type, end, _typed(own)) for type, end, own in links]
        )


def _tagged(properties: Properties) -> Properties:
    return {name: _tag(value) for name, value in properties.items()}


def _typed(properties: Properties) -> Properties:
    return {name: _type(value) for name, value in properties.items()}


def _tag(value: Any) -> Any:
    match value:
        case str() | int() | float() | dict():
            return value
        case list():
            return [_tag(item) for item in value]
        case DateTime():
            return {"datetime": [value.iso_format(), getattr(value.tzinfo, "zone", None)]}
        case Date():
            return {"date": value.iso_format()}
        case Time():
            return {"time": value.iso_format()}
        case Duration():
            return {"duration": [value.months, value.days, value.seconds, value.nanoseconds]}
        case Point():
            return {"point": [value.srid, *value]}
        case bytes():
            return {"bytes": _base64(value)}
    raise DatabaseError(f"A backup cannot hold a property of the type {type(value).__name__}.")


def _type(value: Any) -> Any:
    if isinstance(value, list):
        return [_type(item) for item in value]
    if isinstance(value, dict):
        [(tag, content)] = value.items()
        return _READERS[tag](content)
    return value


def _base64(content: bytes) -> str:
    return base64.b64encode(content).decode()


def _vector(text: str) -> list[float]:
    content = base64.b64decode(text)
    return list(struct.unpack(f"<{len(content) // 4}f", content))


def _moment(content: list[str]) -> DateTime:
    moment, zone = DateTime.from_iso_format(content[0]), content[1]
    if zone == "UTC":  # the driver gives this for Z too, which is what `datetime()` writes
        return moment.replace(tzinfo=UTC)
    return moment.as_timezone(pytz.timezone(zone)) if zone else moment


def _duration(content: list[int]) -> Duration:
    months, days, seconds, nanoseconds = content
    return Duration(months=months, days=days, seconds=seconds, nanoseconds=nanoseconds)


def _point(content: list[float]) -> Point:
    return (WGS84Point if content[0] in GEOGRAPHIC_SYSTEMS else CartesianPoint)(content[1:])


_READERS: dict[str, Callable[[Any], Any]] = {
    "float32": _vector,
    "datetime": _moment,
    "date": Date.from_iso_format,
    "time": Time.from_iso_format,
    "duration": _duration,
    "point": _point,
    "bytes": base64.b64decode,
}
