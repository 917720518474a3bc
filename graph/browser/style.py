"""Colours and captions for Neo4j Browser. Later rules win, so `Entity` stands before its types."""

import json
from pathlib import Path

RULES: dict[str, dict[str, str]] = json.loads(Path(__file__).with_name("style.json").read_bytes())


def as_command() -> str:
    """Write the style as a Browser command.

    For the server's `browser.post_connect_cmd`, in which a semicolon ends a command. Browser would otherwise
    add every arrow between the nodes of a result, and the MENTIONS hide the rest.
    """
    return f'config {{"autoComplete": false}};style {json.dumps(RULES)}'


def as_grass() -> str:
    """The format of Browser's own style sheets."""
    blocks = []
    for selector, properties in RULES.items():
        quoted = {name: f'"{value}"' if name == "caption" else value for name, value in properties.items()}
        lines = "".join(f"  {name}: {value};\n" for name, value in quoted.items())
        blocks.append(f"{selector} {{\n{lines}}}\n")
    return "".join(blocks)
