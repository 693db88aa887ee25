# Keeps the library in PostgreSQL, so that workers on other machines can join.
services:
  matchreel:
    environment:
      MATCHREEL_DATABASE_URL: postgresql://matchreel:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/matchreel
    depends_on:
      postgres: {condition: service_healthy}

  postgres:
    image: postgres:17
    user: postgres
    restart: unless-stopped
    environment:
      POSTGRES_USER: matchreel
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    ports: ["${POSTGRES_ADDRESS:-127.0.0.1}:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, matchreel]
      interval: 5s
      start_period: 60s

volumes:
  postgres:
