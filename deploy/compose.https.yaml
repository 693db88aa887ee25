# HTTPS with a certificate of its own, for a domain whose ports 80 and 443 lead to this machine.
services:
  caddy:
    build:
      dockerfile_inline: |
        FROM caddy:2
        RUN chown -R 10002 /data /config
        USER 10002
    restart: unless-stopped
    environment:
      ADDRESS: ${MATCHREEL_PUBLIC_URL}
    # Caddy refuses an address that ends in a slash.
    command: [sh, -c, 'exec caddy reverse-proxy --from "$${ADDRESS%/}" --to matchreel:8501']
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]

volumes:
  certificates:
