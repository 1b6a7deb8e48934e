# The bot with PostgreSQL. Put DISCORD_TOKEN and POSTGRES_PASSWORD in .env, then: docker compose up -d
services:
  gridbot:
    build: .
    restart: unless-stopped
    read_only: true
    stop_grace_period: 15s
    environment:
      DISCORD_TOKEN: ${DISCORD_TOKEN:?set DISCORD_TOKEN in .env}
      DISCORD_GUILD_ID: ${DISCORD_GUILD_ID:-}
      DISCORD_API_URL: ${DISCORD_API_URL:-}
      SHARD_ID: ${SHARD_ID:-}
      SHARD_COUNT: ${SHARD_COUNT:-}
      LOG_LEVEL: ${LOG_LEVEL:-}
      LOG_FORMAT: ${LOG_FORMAT:-}
      DATABASE_URL: postgres://gridbot@database/gridbot?sslmode=disable
      PGPASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    ports:
      - 127.0.0.1:9090:9090
    depends_on:
      database:
        condition: service_healthy

  database:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: gridbot
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=gridbot]
      interval: 5s

volumes:
  database:
