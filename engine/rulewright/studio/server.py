"""Serves the studio on the loopback address."""

from __future__ import annotations

import errno
import socket
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from fastapi import FastAPI
from nicegui import app, core, ui

import rulewright as rw
from rulewright.ruleset.limits import MAX_FILE_BYTES
from rulewright.studio.guard import Guard
from rulewright.studio.views.routes import add_routes
from rulewright.studio.workspace import Workspace
from rulewright.view.symbols import die_svg

LOOPBACK, USUAL_PORT = "127.0.0.1", 8642


def listen(port: int | None) -> socket.socket:
    """Without a port, it takes the usual one or else any that is free."""
    if port is None:
        with suppress(OSError):
            return socket.create_server((LOOPBACK, USUAL_PORT))
    try:
        return socket.create_server((LOOPBACK, port or 0))
    except OSError as error:
        cause = "another program uses it" if error.errno == errno.EADDRINUSE else error.strerror
        raise rw.RulewrightError(f"The studio cannot listen on port {port}: {cause}. Leave --port out.") from None


def serve(workspace: Workspace, listener: socket.socket, on_ready: Callable[[], object]) -> None:
    """Runs until Ctrl-C. NiceGUI's app is global, so a process can call this once."""
    add_routes(workspace, lambda: server.should_exit)
    core.sio.eio.max_http_buffer_size = 8 * MAX_FILE_BYTES  # the editor sends its whole text
    app.on_startup(on_ready)
    app.on_shutdown(workspace.close)
    site = FastAPI(openapi_url=None)
    ui.run_with(
        site,
        title="Rulewright",
        favicon=die_svg(5),
        language="en-US",
        tailwind=False,
        binding_refresh_interval=None,
        reconnect_timeout=10,
        gzip_middleware_factory=None,
        show_welcome_message=False,
    )
    guarded = Guard(site, listener.getsockname()[1])
    config = uvicorn.Config(
        guarded, log_level="warning", ws="wsproto", proxy_headers=False, timeout_graceful_shutdown=1
    )
    server = uvicorn.Server(config)
    server.run([listener])
