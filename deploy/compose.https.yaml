# HTTPS with a certificate of its own, for a domain whose ports 80 and 443 lead to this machine.
services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    command: [caddy, reverse-proxy, --from, "${MATCHREEL_PUBLIC_URL}", --to, "matchreel:8501"]
    ports: ["80:80", "443:443"]
    volumes: ["certificates:/data"]
    # Its image has no other user, so root is left only the right to open its ports.
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    healthcheck:
      test: [CMD, nc, -z, 127.0.0.1, "443"]

volumes:
  certificates:
