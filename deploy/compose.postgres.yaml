# Adds PostgreSQL to compose.yaml. To use it, put this line in .env:
# COMPOSE_FILE=compose.yaml:deploy/compose.postgres.yaml
# The database needs no password, because it has no network. Only the game is given its socket.

services:
  game:
    environment:
      DATABASE_URL: postgres:///game
      PGHOST: /var/run/postgresql
      PGUSER: game
    volumes:
      - socket:/var/run/postgresql
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: docker.io/library/postgres:17
    pull_policy: always
    command: [postgres, -c, max_connections=150]
    environment:
      POSTGRES_USER: game
      POSTGRES_HOST_AUTH_METHOD: trust
    network_mode: none
    volumes:
      - database:/var/lib/postgresql/data
      - socket:/var/run/postgresql
    shm_size: 256m
    healthcheck:
      # Not by the socket, which also answers while a new database is still being set up.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=game]
      interval: 5s
      retries: 24
    restart: unless-stopped
    stop_grace_period: 60s

volumes:
  database:
  socket:
