"""Drives the system's Firefox by WebDriver BiDi. Playwright needs a build of its own, or commands that ESR lacks."""

import json
import re
import shutil
import subprocess
from contextlib import contextmanager

from websockets.sync.client import connect

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")


class Tab:
    def __init__(self, socket):
        self._socket = socket
        self._send("session.new", capabilities={})
        self._context = self._send("browsingContext.create", type="tab")["context"]

    def _send(self, method, **params):
        self._socket.send(json.dumps({"id": 1, "method": method, "params": params}))
        answer = json.loads(self._socket.recv(timeout=120))
        assert answer["type"] == "success", answer
        return answer["result"]

    def goto(self, address):
        self._send("browsingContext.navigate", context=self._context, url=address, wait="complete")

    def evaluate(self, function, argument=None):
        call = f"(async () => JSON.stringify(await ({function.strip().rstrip(';')})({json.dumps(argument)}) ?? null))()"
        found = self._send("script.evaluate", expression=call, target={"context": self._context}, awaitPromise=True)
        assert found["type"] == "success", found["exceptionDetails"]["text"]
        return json.loads(found["result"]["value"])

    def wait_for(self, selector):
        waiting = "async (it) => { while (!document.querySelector(it)) await new Promise((go) => setTimeout(go, 20)); }"
        self.evaluate(waiting, selector)

    def click(self, selector):
        box = self.evaluate("(it) => document.querySelector(it).getBoundingClientRect()", selector)
        move = {"type": "pointerMove", "x": int(box["x"] + box["width"] / 2), "y": int(box["y"] + box["height"] / 2)}
        steps = [move, *({"type": each, "button": 0} for each in ("pointerDown", "pointerUp"))]
        self._send(
            "input.performActions",
            context=self._context,
            actions=[{"type": "pointer", "id": "mouse", "actions": steps}],
        )


@contextmanager
def firefox(profile):
    command = [FIREFOX, "--headless", "--offline", "--no-remote", "--profile", profile, "--remote-debugging-port", "0"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as process:
        try:
            address = next(filter(None, (re.search(r"listening on (ws://\S+)", line) for line in process.stderr)))[1]
            with connect(f"{address}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()
