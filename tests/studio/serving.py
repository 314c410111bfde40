"""Starts the real command on a free loopback port, and the system's Chromium to look at it."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import sync_playwright

CHROMIUM = next(filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None)


@contextmanager
def running_studio(folder, home, *arguments, program=("-m", "rulewright")):
    """Gives the address that it printed. It must stop on Ctrl-C, and have complained of nothing."""
    command = [sys.executable, *program, "studio", *arguments, "--no-browser", "--port", "0", "--seed", "1"]
    log = home.with_name("studio.log")
    environment = os.environ | {"RULEWRIGHT_HOME": str(home)}
    environment.pop("PYTEST_CURRENT_TEST", None)  # with it, NiceGUI leaves its process pool open when it stops
    with log.open("w") as errors:
        server = subprocess.Popen(
            command, cwd=folder, env=environment, stdout=subprocess.PIPE, stderr=errors, text=True
        )
    with server:
        try:
            address = re.search(r"http://\S+", server.stdout.readline())
            assert address, log.read_text()
            yield address[0]
            server.send_signal(signal.SIGINT)
            assert server.wait(60) == 130
            # Matplotlib says once on each computer that it builds its font cache.
            complaints = [line for line in log.read_text().splitlines() if "font cache" not in line]
            assert not complaints, "\n".join(complaints)
        finally:
            server.kill()


@contextmanager
def chromium():
    as_root = hasattr(os, "geteuid") and os.geteuid() == 0  # Chromium's sandbox refuses root
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, chromium_sandbox=not as_root, args=["--disable-gpu"])
