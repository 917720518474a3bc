"""What can be checked of the Docker files without an engine."""

import os
import subprocess
import tomllib
from pathlib import Path

import yaml

from evigraph.api.worker.consumer import HEALTH_FILE

ROOT = Path(__file__).parent.parent


def read(name):
    return (ROOT / name).read_text(encoding="utf-8")


def test_every_folder_of_the_package_reaches_the_image():
    folders = tomllib.loads(read("pyproject.toml"))["tool"]["setuptools"]["package-dir"].values()

    assert {f"!{folder}" for folder in folders} <= set(read(".dockerignore").splitlines())


def test_neo4j_has_no_default_password_and_is_published_on_loopback_alone():
    neo4j = yaml.safe_load(read("docker-compose.yml"))["services"]["neo4j"]

    assert neo4j["environment"]["NEO4J_AUTH"].startswith("neo4j/${NEO4J_PASSWORD:?")
    assert [port.partition(":")[0] for port in neo4j["ports"]] == ["127.0.0.1", "127.0.0.1"]


def test_neo4j_is_the_managed_servers_release_and_has_its_settings():
    neo4j = yaml.safe_load(read("docker-compose.yml"))["services"]["neo4j"]
    settings = {
        name.removeprefix("NEO4J_").replace("_", ".").replace("..", "_") + f"={value}"
        for name, value in neo4j["environment"].items()
        if "$" not in value
    }

    assert (ROOT / "graph" / "server" / f"{neo4j['image'].replace(':', '-')}.jars").exists()
    assert {"dbms.usage_report.enabled=false", "client.allow_telemetry=false"} < settings
    assert settings <= set(read("graph/server/neo4j.conf").splitlines())


def test_a_worker_is_healthy_while_its_health_file_is_fresh(tmp_path):
    """Older releases of `docker compose up --wait` fail on a health check that is disabled."""
    kind, command = yaml.safe_load(read("docker-compose.yml"))["services"]["worker"]["healthcheck"]["test"]

    def is_healthy():
        return (
            subprocess.run(command.replace("/data", str(tmp_path)), shell=True, check=False).returncode == 0
        )

    assert kind == "CMD-SHELL" and "EVIGRAPH_HOME=/data" in read("Dockerfile") and not is_healthy()
    (tmp_path / HEALTH_FILE).touch()
    assert is_healthy()
    os.utime(tmp_path / HEALTH_FILE, (0, 0))
    assert not is_healthy()
