# On each further machine, in place of compose.yaml.
name: matchreel-worker

services:
  matchreel:
    build: {context: .., dockerfile: deploy/Dockerfile, target: cpu}
    command: [worker]
    init: true
    restart: unless-stopped
    env_file: .env
    environment:
      MATCHREEL_DATABASE_URL: postgresql://matchreel:${POSTGRES_PASSWORD:?Set it in deploy/.env}@${POSTGRES_ADDRESS:?Set it in deploy/.env}/matchreel
      MATCHREEL_TELEGRAM_TOKEN: ""
      TZ: ${TZ:-:/etc/host-localtime}
    volumes: ["${SHARED_FOLDER:?Set it in deploy/.env}:/data", "/etc/localtime:/etc/host-localtime:ro"]
