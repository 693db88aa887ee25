"""Puts the page, its routes and its access check together, and serves them."""

import socket
import threading
from pathlib import Path

import streamlit as st
import uvicorn
from starlette.middleware import Middleware
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles
from streamlit.web import bootstrap

from matchreel.club.service import Club
from matchreel.domain.errors import SetupError
from matchreel_web.access import AccessCheck
from matchreel_web.routes import home_screen, media, sign_in, source, tus
from matchreel_web.script import show_page

ASSETS = Path(__file__).with_name("assets")
OPTIONS = {
    "browser.gatherUsageStats": False,
    "client.showErrorDetails": "none",
    "client.showErrorLinks": False,
    "client.toolbarMode": "minimal",
    "global.developmentMode": False,
    "logger.level": "warning",
    "server.baseUrlPath": "",
    "server.enableAgentApi": False,
    "server.enableStaticServing": False,
    "server.fileWatcherType": "none",
    "server.headless": True,
    "server.maxUploadSize": 25,  # megabytes, for a crest, notes or music, all held in memory
    "theme.baseRadius": "0.75rem",
    "theme.light.primaryColor": "#15803d",
    "theme.light.backgroundColor": "#ffffff",
    "theme.light.secondaryBackgroundColor": "#f1f5f2",
    "theme.dark.primaryColor": "#15803d",
    "theme.dark.backgroundColor": "#0f1512",
    "theme.dark.secondaryBackgroundColor": "#1c2620",
}


def start_page(club: Club, listener: socket.socket) -> None:
    """Returns once the page answers. It is then served in the background until the process ends."""

    def script() -> None:
        show_page(club)

    bootstrap.load_config_options(OPTIONS)
    routes = [*sign_in.ROUTES, *media.ROUTES, *tus.ROUTES, *source.ROUTES, *home_screen.ROUTES]
    app = st.App(
        script,
        routes=[*routes, Mount("/assets", StaticFiles(directory=ASSETS))],
        middleware=[Middleware(AccessCheck, club=club)],
    )
    # Paths hold secrets, so they are not logged.
    server = uvicorn.Server(
        uvicorn.Config(app, access_log=False, log_config=None, server_header=False)
    )
    thread = threading.Thread(target=server.run, args=([listener],), name="page", daemon=True)
    thread.start()
    while not server.started:
        thread.join(0.02)
        if not thread.is_alive():
            raise SetupError("The page could not start; the reason is above.")
