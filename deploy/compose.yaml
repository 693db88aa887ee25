# One machine. The other files here add to this one; see docs/deploying.md.
name: matchreel

services:
  matchreel:
    build: {context: .., dockerfile: deploy/Dockerfile, target: cpu}
    init: true
    restart: unless-stopped
    env_file: .env
    environment:
      # A container does not know the address at which its computer is reached.
      MATCHREEL_PUBLIC_URL: ${MATCHREEL_PUBLIC_URL:?Set it in deploy/.env}
      TZ: ${TZ:-:/etc/host-localtime}
    ports: ["${PAGE_ADDRESS:-127.0.0.1}:8501:8501"]
    volumes: ["${SHARED_FOLDER:-data}:/data", "/etc/localtime:/etc/host-localtime:ro"]

volumes:
  data:
