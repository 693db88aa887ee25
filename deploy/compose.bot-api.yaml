# Telegram's own Bot API server, which lifts the bot's limit of 20 MB.
services:
  matchreel:
    environment:
      MATCHREEL_TELEGRAM_API: http://bot-api:8081
    volumes: ["telegram:/telegram:ro"]
    depends_on: [bot-api]

  bot-api:
    build: {context: ., dockerfile: bot-api.Dockerfile}
    restart: unless-stopped
    environment:
      TELEGRAM_API_ID: ${TELEGRAM_API_ID:?Get it from my.telegram.org}
      TELEGRAM_API_HASH: ${TELEGRAM_API_HASH:?Get it from my.telegram.org}
    volumes: ["telegram:/telegram"]

volumes:
  telegram:
