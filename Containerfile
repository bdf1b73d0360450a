# Chalk & Dagger as an image. compose.yaml runs it behind Caddy: see docs/server.md.
ARG BASE=docker.io/library/debian:trixie-slim

FROM ${BASE} AS python
# PostgreSQL's client makes that database's backups. deploy/compose.postgres.yaml must name the same version.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates postgresql-client-17 python3 tzdata \
    && rm -rf /var/lib/apt/lists/*

FROM python AS build
RUN apt-get update && apt-get install --yes --no-install-recommends python3-venv && python3 -m venv /opt/game
COPY . /source
RUN /opt/game/bin/pip install --no-cache-dir "/source[postgres]"

FROM python
RUN useradd --uid 10001 --user-group --home-dir /data --no-create-home --shell /usr/sbin/nologin game \
    && install --directory --owner game --group game --mode 700 /data
COPY --from=build /opt/game /opt/game
ENV PATH=/opt/game/bin:/usr/local/bin:/usr/bin:/bin RPGSITE_DATA_DIR=/data LANG=C.UTF-8
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --interval=30s --timeout=10s --start-period=5m \
    CMD ["python3", "-c", "import urllib.request as r; r.build_opener(r.ProxyHandler({})).open('http://127.0.0.1:8000/healthz')"]
ENTRYPOINT ["rpgsite"]
CMD ["serve", "--host", "0.0.0.0"]
