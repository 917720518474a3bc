"""Pins what programs rely on. To add new names to interface.txt, run this file; it never takes one away."""

import inspect
from pathlib import Path

from typer.main import get_command

from evigraph import api
from evigraph.api.cli import app
from evigraph.api.server.app import create_app
from evigraph.core.settings import Settings, load_settings

PINNED = Path(__file__).with_name("interface.txt")


def commands(command, name):
    yield f"command {name}"
    for parameter in command.params:
        flags = [flag for flag in parameter.opts + parameter.secondary_opts if flag.startswith("-")]
        yield from (f"command {name} {flag}" for flag in flags)
    for word, subcommand in getattr(command, "commands", {}).items():
        yield from commands(subcommand, f"{name} {word}")


def methods():
    for name, method in inspect.getmembers(api.Evigraph, inspect.isfunction):
        if not name.startswith("_"):
            yield f"method {name}"
            _, *parameters = inspect.signature(method).parameters.values()
            for position, each in enumerate(parameters, start=1):
                place = "" if each.kind in (each.KEYWORD_ONLY, each.VAR_KEYWORD) else f" at {position}"
                yield f"method {name} {each.name}{place}"


def routes():
    document = create_app(None, load_settings()).openapi()
    for path, operations in document["paths"].items():
        for method, operation in operations.items():
            route = f"route {method.upper()} {path}"
            yield route
            yield from (
                f"{route} ?{each['name']}"
                for each in operation.get("parameters", ())
                if each["in"] == "query"
            )


def offered():
    settings = (
        field.validation_alias or f"EVIGRAPH_{name.upper()}" for name, field in Settings.model_fields.items()
    )
    return {
        *commands(get_command(app), "evigraph"),
        *methods(),
        *routes(),
        *(f"name {name}" for name in api.__all__),
        *(f"setting {name}" for name in settings),
    }


def pinned():
    return set(PINNED.read_text(encoding="utf-8").splitlines())


def test_every_pinned_name_is_still_offered_and_every_offered_one_is_pinned():
    now = offered()

    assert pinned() - now == set(), "These have gone, which breaks programs."
    assert now - pinned() == set(), f"These are new. If they are named well, run {Path(__file__).name}."


if __name__ == "__main__":
    PINNED.write_text("".join(f"{line}\n" for line in sorted(pinned() | offered())), encoding="utf-8")
