# Two Recess processes on one PostgreSQL, each with one Discord shard. Both take Slack's payloads.
# Put the tokens and a POSTGRES_PASSWORD of letters and digits in .env, then run: docker compose up --detach
# One process and its SQLite file is enough for most schools. See docs/operations.md.

x-recess: &recess
  build: .
  env_file: .env
  restart: unless-stopped
  stop_grace_period: 30s
  depends_on:
    postgres:
      condition: service_healthy

x-settings: &settings
  RECESS_DB: postgresql://recess:${POSTGRES_PASSWORD:?set it in .env}@postgres/recess
  RECESS_HOST: 0.0.0.0
  RECESS_PORT: "8080"
  RECESS_DISCORD_SHARD_COUNT: "2"

services:
  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: recess
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set it in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=recess]
      interval: 5s
      retries: 12

  recess-0:
    <<: *recess
    environment:
      <<: *settings
      RECESS_DISCORD_SHARD_IDS: "0"
    ports:
      - 127.0.0.1:8080:8080

  recess-1:
    <<: *recess
    environment:
      <<: *settings
      RECESS_DISCORD_SHARD_IDS: "1"
      RECESS_WEB: "off" # a room lives in one process, so RECESS_WEB=on in .env is for recess-0 alone
    ports:
      - 127.0.0.1:8081:8080

volumes:
  database:
