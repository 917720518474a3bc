# Neo4j with Browser, and the REST API. With the profile `workers`, Redis and workers too. See docs/team.md.
name: evigraph

services:
  neo4j:
    image: neo4j:2026.08.1
    restart: unless-stopped
    # The image takes nearly every NEO4J_ variable for a setting, so it must not be given the .env file.
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Set NEO4J_PASSWORD in .env, to 8 characters or more with no slash}
      NEO4J_server_memory_heap_max__size: ${EVIGRAPH_SERVER_HEAP:-2g}
      # LOAD CSV reads neither files nor URLs.
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_internal_dbms_cypher__ip__blocklist: 0.0.0.0/0,::/0
      # Keeps removed text out of old logs.
      NEO4J_db_tx__log_rotation_retention__policy: keep_none
      # Nothing is reported to Neo4j, or broadcast on the network.
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
    # Its login sees every workspace and can write, so only this machine reaches it.
    ports:
      - 127.0.0.1:${EVIGRAPH_BROWSER_PORT:-7474}:7474
      - 127.0.0.1:${EVIGRAPH_BOLT_PORT:-7687}:7687
    volumes:
      - neo4j-data:/data
      - neo4j-logs:/logs
    healthcheck:
      test:
        - CMD-SHELL
        - NEO4J_USERNAME=neo4j NEO4J_PASSWORD="$${NEO4J_AUTH#neo4j/}" cypher-shell "RETURN 1"
      interval: 15s
      timeout: 15s
      retries: 5
      start_period: 120s
    stop_grace_period: 1m

  api:
    build: .
    restart: unless-stopped
    init: true
    depends_on:
      neo4j:
        condition: service_healthy
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD in .env, to 8 characters or more with no slash}
      GEMINI_API_KEY: ${GEMINI_API_KEY:-}
      EVIGRAPH_EXTRACTOR: ${EVIGRAPH_EXTRACTOR:-}
      EVIGRAPH_WORKERS: ${EVIGRAPH_WORKERS:-}
      EVIGRAPH_REQUESTS_PER_MINUTE: ${EVIGRAPH_REQUESTS_PER_MINUTE:-}
      EVIGRAPH_UPLOAD_MEGABYTES: ${EVIGRAPH_UPLOAD_MEGABYTES:-}
      EVIGRAPH_METRICS_TOKEN: ${EVIGRAPH_METRICS_TOKEN:-}
      EVIGRAPH_BROKER_URL: ${EVIGRAPH_BROKER_URL:-}
      EVIGRAPH_SECRET_KEY: ${EVIGRAPH_SECRET_KEY:-}
      EVIGRAPH_PUBLIC_URL: ${EVIGRAPH_PUBLIC_URL:-}
      EVIGRAPH_SMTP_URL: ${EVIGRAPH_SMTP_URL:-}
      EVIGRAPH_OIDC_ISSUER: ${EVIGRAPH_OIDC_ISSUER:-}
      EVIGRAPH_OIDC_CLIENT_ID: ${EVIGRAPH_OIDC_CLIENT_ID:-}
      EVIGRAPH_OIDC_CLIENT_SECRET: ${EVIGRAPH_OIDC_CLIENT_SECRET:-}
    ports:
      - ${EVIGRAPH_API_HOST:-127.0.0.1}:${EVIGRAPH_API_PORT:-8000}:8000
    volumes:
      - home:/data
      - downloads:/downloads
    # The health check is the image's own, in the Dockerfile.
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 20s

  redis:
    profiles: [workers]
    image: redis:7.2-alpine
    restart: unless-stopped
    user: redis
    # Lost tasks are sent again, so it writes nothing to disk.
    command: [redis-server, --save, "", --requirepass, "${REDIS_PASSWORD:-}"]
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]

  worker:
    profiles: [workers]
    build: .
    command: [evigraph, worker]
    restart: unless-stopped
    init: true
    depends_on:
      redis:
        condition: service_started
      # Its start makes the folder that is mounted below.
      api:
        condition: service_healthy
    # All other settings come with each task, from the API.
    environment:
      NEO4J_URI: bolt://neo4j:7687
      NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Set NEO4J_PASSWORD in .env, to 8 characters or more with no slash}
      EVIGRAPH_BROKER_URL: ${EVIGRAPH_BROKER_URL:-}
      EVIGRAPH_SECRET_KEY: ${EVIGRAPH_SECRET_KEY:-}
      EVIGRAPH_WORKERS: ${EVIGRAPH_WORKERS:-}
    volumes:
      - type: volume
        source: home
        target: /data/files
        volume:
          subpath: files
      - downloads:/downloads
    # The image's own check is the API's. A worker touches this file whenever Redis has answered it.
    healthcheck:
      test: [CMD-SHELL, "find /data/worker.alive -mmin -1 | grep -q ."]
      interval: 15s
      start_period: 120s
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    stop_grace_period: 2m

volumes:
  neo4j-data:
  neo4j-logs:
  home:
  downloads:
