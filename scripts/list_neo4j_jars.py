"""Print the list of jars, with checksums, for a release of Neo4j. Needs Maven; users do not.

python scripts/list_neo4j_jars.py 2026.08.1 > graph/server/neo4j-2026.08.1.jars
"""

import hashlib
import re
import subprocess
import sys
import tempfile
from pathlib import Path

BROWSER_VERSION = "5.24.0"
POM = """<project>
  <modelVersion>4.0.0</modelVersion>
  <groupId>evigraph</groupId><artifactId>server</artifactId><version>0</version>
  <dependencies>
    <dependency><groupId>org.neo4j</groupId><artifactId>neo4j</artifactId><version>{neo4j}</version></dependency>
    <dependency>
      <groupId>org.neo4j.client</groupId><artifactId>neo4j-browser</artifactId><version>{browser}</version>
    </dependency>
  </dependencies>
</project>"""
LISTED = re.compile(r"([\w.-]+):([\w.-]+):jar:(?:([\w.-]+):)?([\w.-]+):(?:compile|runtime):(.+?\.jar)")


def resolve(version: str) -> str:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pom.xml").write_text(POM.format(neo4j=version, browser=BROWSER_VERSION))
        options = ["-DincludeScope=runtime", "-DoutputAbsoluteArtifactFilename=true", "-DoutputFile=list"]
        subprocess.run(["mvn", "-q", "dependency:list", *options], cwd=folder, stdout=sys.stderr, check=True)
        return Path(folder, "list").read_text()


def main(version: str) -> None:
    for group, artifact, classifier, release, path in sorted(LISTED.findall(resolve(version))):
        coordinates = ":".join(filter(None, [group, artifact, release, classifier]))
        print(f"{hashlib.sha256(Path(path).read_bytes()).hexdigest()}  {coordinates}")


if __name__ == "__main__":
    main(sys.argv[1])
