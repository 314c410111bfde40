"""The studio's addresses: the gallery, its pictures, and the page of a ruleset."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from functools import partial
from pathlib import Path

from fastapi import Request, Response
from nicegui import Client, app, ui

import rulewright as rw
from rulewright.studio.error_text import error_text
from rulewright.studio.folder import Folder
from rulewright.studio.gallery import shelves
from rulewright.studio.pictures import Picture, picture_of_game, picture_of_ruleset
from rulewright.studio.views import files
from rulewright.studio.views.gallery import draw_gallery, draw_strays
from rulewright.studio.views.jobs import Jobs
from rulewright.studio.views.parts import box, button, top_bar
from rulewright.studio.views.ruleset_page import RulesetPage
from rulewright.studio.workspace import Workspace
from rulewright.view.symbols import die_svg

_PATIENCE = 120  # seconds that a page may take to build; NiceGUI's own 3 are too few for a large game
_APART = {"Content-Security-Policy": "sandbox allow-scripts allow-downloads", "Cache-Control": "no-store"}


def add_routes(workspace: Workspace, is_stopping: Callable[[], bool]) -> None:
    ui.add_css(Path(__file__).with_name("studio.css").read_text(encoding="utf-8"), shared=True)
    app.colors(primary="#1f5f55", negative="#b42318")
    app.timer(0.5, lambda: workspace.note_pages(any(page.has_socket_connection for page in Client.instances.values())))
    one_picture = asyncio.Lock()  # drawing many at once would only starve the page that is opened next

    async def drawn(picture: Picture, request: Request) -> str:
        """Empty if nobody waits for it any more."""
        async with one_picture:
            if is_stopping() or await request.is_disconnected():
                return ""
            task = asyncio.create_task(asyncio.to_thread(picture.draw))
            while not (task.done() or is_stopping()):  # a request that outlasts the server ends in a traceback
                await asyncio.wait([task], timeout=0.1)
        return task.result() if task.done() else ""

    async def drawing(find: Callable[[Folder, str], Picture], name: str, request: Request) -> Response:
        try:
            picture = await asyncio.to_thread(find, workspace.folder, name)
            svg = picture.cached() or await drawn(picture, request)
        except rw.RulewrightError:
            svg = die_svg("?")
        return Response(svg, media_type="image/svg+xml") if svg else Response(status_code=204)

    @ui.page("/", response_timeout=_PATIENCE)
    async def gallery() -> None:
        with workspace.building_page():
            cards = await asyncio.to_thread(shelves, workspace.folder)
        with top_bar():
            ui.label(str(workspace.folder.root)).classes("faint pushed clipped")
            button("New ruleset", partial(files.new_ruleset, workspace), "add", main=True)
        Jobs(workspace)
        draw_gallery(workspace, cards, workspace.strays())

    @app.get("/picture")
    async def picture(name: str, request: Request) -> Response:
        return await drawing(picture_of_ruleset, name, request)

    @app.get("/game-picture")
    async def picture_of_a_game(name: str, request: Request) -> Response:
        return await drawing(picture_of_game, name, request)

    @app.get("/report")
    async def report(name: str, of: str = "comparison") -> Response:
        if page := workspace.report(name, of):
            return Response(page, media_type="text/html", headers=_APART)
        return Response("There is no report yet: compare or review first.", 404, media_type="text/plain")

    @ui.page("/ruleset", response_timeout=_PATIENCE)
    async def ruleset_page(name: str = "", tab: str = "") -> None:
        try:
            with workspace.building_page():
                ruleset = await workspace.open(name)
        except rw.RulewrightError as error:
            top_bar()
            Jobs(workspace)
            with box("gallery"):
                draw_strays(workspace, [each for each in workspace.strays() if each.edits.reference == name])
            ui.label(error_text(error)).classes("absent fault").props("role=alert")
        else:
            RulesetPage(workspace, ruleset, tab)
