"""Gives the page an HTTPS address, and checks that an address leads to this computer."""

import json
import secrets
import shutil
import subprocess
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import httpx

from matchreel.domain.errors import SetupError

CHECK_SECONDS = 40
"""A new tunnel's first answer waits for its certificate."""


def has_tailscale() -> bool:
    return shutil.which("tailscale") is not None


def start_funnel(port: int) -> str:
    """Gives its address. Tailscale talks to the user itself if the account has to allow it."""
    try:
        subprocess.run(["tailscale", "funnel", "--bg", str(port)], check=True)
        status = json.loads(subprocess.check_output(["tailscale", "status", "--json"]))
    except subprocess.CalledProcessError:
        raise SetupError(
            'Tailscale did not start the funnel, so check "tailscale status".'
        ) from None
    return f"https://{status['Self']['DNSName'].rstrip('.')}"


def check_leads_here(address: str, port: int) -> None:
    word = secrets.token_hex(8).encode()

    class Answer(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(word)

        def log_message(self, *_: object) -> None:
            pass

    try:
        server = HTTPServer(("127.0.0.1", port), Answer)
    except OSError:
        raise SetupError(f"Port {port} is in use, so stop matchreel while you set it up.") from None
    with server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            arrived = httpx.get(address, timeout=CHECK_SECONDS).content == word
        except httpx.HTTPError:
            arrived = False
        server.shutdown()
    if not arrived:
        raise SetupError(f"{address} does not lead to port {port} of this computer.")
