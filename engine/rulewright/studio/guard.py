"""Keeps other sites, and other names for this machine, away from the studio."""

from __future__ import annotations

from collections.abc import Awaitable, Callable, MutableMapping
from typing import Any

Message = MutableMapping[str, Any]
Receive = Callable[[], Awaitable[Message]]
Send = Callable[[Message], Awaitable[None]]
App = Callable[[Message, Receive, Send], Awaitable[None]]

# NiceGUI needs inline scripts and eval. What matters here is that the page can reach nothing but the studio.
_POLICY = b"default-src 'self' 'unsafe-inline' 'unsafe-eval' data:; form-action 'self'; frame-ancestors 'self'"
_HEADERS = [(b"content-security-policy", _POLICY), (b"x-content-type-options", b"nosniff")]
_REFUSAL = b"The studio answers only its own pages, at the address that it printed.\n"


class Guard:
    """ASGI middleware. A foreign Host means DNS rebinding; a foreign Origin means a script on another site."""

    def __init__(self, app: App, port: int) -> None:
        self.app = app
        suffixes = [f":{port}", *[""] * (port == 80)]
        self.hosts = [f"{name}{suffix}".encode() for name in ("127.0.0.1", "localhost") for suffix in suffixes]

    async def __call__(self, scope: Message, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                message["headers"] = [*message.get("headers", ()), *_HEADERS]
            await send(message)

        if scope["type"] == "lifespan" or self._allows(scope["headers"]):
            await self.app(scope, receive, send_with_policy)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            await send({"type": "http.response.start", "status": 403, "headers": [(b"content-type", b"text/plain")]})
            await send({"type": "http.response.body", "body": _REFUSAL})

    def _allows(self, headers: list[tuple[bytes, bytes]]) -> bool:
        def values(name: bytes) -> list[bytes]:
            return [value.lower() for key, value in headers if key == name]

        hosts = values(b"host")
        # An image or a frame on another site sends no Origin, but says what it is.
        is_embedded = {b"cross-site", b"same-site"} & {*values(b"sec-fetch-site")} and values(b"sec-fetch-dest") != [
            b"document"
        ]
        if len(hosts) != 1 or hosts[0] not in self.hosts or is_embedded:
            return False
        return all(origin == b"http://" + hosts[0] for origin in values(b"origin"))
