# The game, with Caddy in front for HTTPS. Put DOMAIN=game.school.example in a file called .env: see docs/server.md.
name: chalk-and-dagger

services:
  game:
    build:
      context: .
      dockerfile: Containerfile
      pull: true
    env_file: .env  # so that any other setting can go there too
    environment:
      RPGSITE_URL: https://${DOMAIN:?Put DOMAIN=game.school.example, with your own name, in a file called .env}
      RPGSITE_TRUST_PROXY: "1"  # which is safe only while this service has no `ports`
    hostname: game
    volumes:
      - data:/data
    init: true
    restart: unless-stopped
    stop_grace_period: 60s  # it makes a backup as it stops
    read_only: true
    tmpfs: /tmp
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging: &logging
      options: {max-size: 10m, max-file: "3"}
      driver: json-file

  caddy:
    image: docker.io/library/caddy:2
    pull_policy: always
    environment:
      DOMAIN: ${DOMAIN}
      GAME: game:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    networks:
      default:
        aliases: ["${DOMAIN}"]  # so that the game can check its own public address
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    logging: *logging

volumes:
  data:
  certificates:
