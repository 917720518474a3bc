name: Tests

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  tests:
    name: Tests, with Neo4j ${{ matrix.neo4j }}
    runs-on: ubuntu-latest
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        neo4j: [managed, docker, oldest]
    env:
      EVIGRAPH_TEST_NEO4J: ${{ matrix.neo4j }}
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
          cache: pip
      - uses: actions/cache@v4
        with:
          path: ~/.cache/evigraph
          key: downloads-${{ matrix.neo4j }}-${{ hashFiles('core/settings.py', 'graph/server/*.jars') }}
      - run: sudo apt-get update && sudo apt-get install --yes --no-install-recommends redis-server
      - run: make lint
      - run: make test test-long

  compose:
    name: Upload and ask, through docker compose
    runs-on: ubuntu-latest
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - run: echo "NEO4J_PASSWORD=$(openssl rand -hex 16)" > .env
      - run: docker compose up --build --wait
      - name: Upload a document, and ask about it
        shell: bash
        run: |
          docker compose exec -T api evigraph members add ci --role editor
          key=$(docker compose exec -T api evigraph keys create ci --json | jq -r .secret)
          call() { curl --silent --show-error --fail-with-body -H "Authorization: Bearer $key" "$@"; }
          api=http://127.0.0.1:8000/v1
          job=$(call -F files=@examples/documents/safety-audit.docx "$api/uploads" | jq -r .id)
          call "$api/jobs/$job/events"
          call "$api/jobs/$job" | jq -e '.outcomes.added == 1'
          call --json '{"question": "Who wrote the safety audit?"}' "$api/ask" | jq -e '.citations != []'
      - if: failure()
        run: docker compose logs
