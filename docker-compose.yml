# POSTGRES_PASSWORD=... docker compose up
# docs/server/hosting.md explains the variables, TLS, backups and upgrades.
services:
  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: roundkeeper
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "roundkeeper"]
      interval: 2s
      retries: 30

  web:
    build: .
    init: true
    restart: unless-stopped
    depends_on:
      database:
        condition: service_healthy
    environment:
      DATABASE_URL: postgres://roundkeeper@database/roundkeeper
      # Apart from the address, so that any character may be in it.
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
      ROUNDKEEPER_URL: ${ROUNDKEEPER_URL:-http://localhost:8000}
      ROUNDKEEPER_PROXIES: ${ROUNDKEEPER_PROXIES:-}
      ROUNDKEEPER_SECRET_KEY: ${ROUNDKEEPER_SECRET_KEY:-}
      EMAIL_URL: ${EMAIL_URL:-}
      TZ: ${TZ:-UTC}
    ports:
      # Only for a proxy on this machine, since whoever reaches the port is believed to be the proxy.
      - "${LISTEN:-127.0.0.1:8000}:8000"
    volumes:
      # The secret key, made on first start unless one is given, and the backups made before upgrades.
      - data:/data

volumes:
  database:
  data:
