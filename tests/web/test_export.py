"""The command `export`, for a game and for a pack."""

import json
import re
import threading
import zipfile
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

import rulewright as rw
from calling import call
from rulewright.web import page
from web.driving import PHONE, cell, marked

MISERE = "rulewright: 1\nname: <b>Misère</b>\nextends: tic-tac-toe\nend:\n  make a line: {winner: opponent}\n"


@pytest.fixture(autouse=True)
def own_folder_and_library(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("RULEWRIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr(page, "LEVELS", {})  # the computer takes most of the time, and has tests of its own


@pytest.fixture
def pack(tmp_path):
    (folder := tmp_path / "Ada's games").mkdir()
    (folder / "rulewright-pack.yaml").write_text("pack: 1\nname: ada\nauthor: <i>Ada</i>\nlicence: CC-BY-4.0\n")
    (folder / "Misère #1.yaml").write_text(MISERE, encoding="utf-8")
    (folder / "index.yaml").write_text("rulewright: 1\nextends: './Misère #1.yaml'\n", encoding="utf-8")
    return folder


@contextmanager
def served(folder):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.05]).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}"
        finally:
            server.shutdown()


def test_a_game_with_its_params_goes_to_a_file_that_names_no_path(tmp_path):
    written = call("export", "pig", "--set", "target=20", "--json").json
    text = (tmp_path / "pig.html").read_text(encoding="utf-8")
    assert written == {"file": "pig.html", "bytes": len(text.encode())} and "rw-sheet" in text
    described = page.description_of(rw.load("pig", {"target": 20}))
    assert rw.Loader().load_text(described["record"]["rules"]).params["target"] == 20
    assert not re.search(r"\w\.yaml", text + json.dumps(described["faults"]))


@pytest.mark.parametrize(
    ("arguments", "code", "words"),
    [
        (["reversi-mercy"], 1, "needs the Python plugin 'mercy'"),
        (["genitri-longest-way"], 1, "needs the Python plugin 'longest-way'"),
        (["nim", "--out", "nim.yaml"], 2, "must end in .html"),
        ([".", "--out", "games.html"], 2, "becomes a site"),
        ([".", "--set", "a=1"], 2, "for one ruleset"),
        (["."], 1, "no rulesets"),
        (["none.zip"], 1, "no file none.zip"),
    ],
)
def test_a_refusal_gives_its_reason_and_writes_nothing(tmp_path, arguments, code, words):
    result = call("export", *arguments)
    assert result.code == code and words in result.err and not list(tmp_path.iterdir())


def test_a_site_plays_from_a_plain_host_and_gives_the_address_to_add(browser, pack, tmp_path):
    site = call("export", pack, "--out", "host/some where", "--json").json
    assert site["games"] == ["index", "misère-1"] and site["zip"] == "ada.zip"
    with served(tmp_path / "host") as host, browser.new_page(**PHONE) as tab:
        failures = []
        tab.on("response", lambda response: response.status < 400 or failures.append(response.url))
        tab.goto(f"{host}/some%20where/")
        assert "Ruleset by<i>Ada</i>" in (credits := tab.locator("dl").last.text_content()) and "CC-BY-4.0" in credits
        assert tab.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
        assert call(*tab.text_content("code").split()[1:]).code == 0 and rw.load("ada/index")
        tab.get_by_label("Rules of <b>Misère</b>").click()
        assert tab.text_content("h1") == "<b>Misère</b>"
        tab.go_back()
        tab.get_by_label("Play <b>Misère</b>").click()
        tab.get_by_text("With people").tap()
        cell(tab, "b2").tap()
        assert len(marked(tab)) == 8
        tab.get_by_text("All games").click()
        assert tab.locator("article").count() == 2 and not failures

    call("remove", "ada/misère-1")
    assert call("export", "ada").code == 0
    assert "CC-BY-4.0" in (tmp_path / "ada-site/index.html").read_text(encoding="utf-8")
    assert "Misère #1.yaml" in zipfile.ZipFile(tmp_path / "ada-site/ada.zip").namelist()


def test_a_site_replaces_only_its_own_files(pack, tmp_path):
    (site := tmp_path / "site").mkdir()
    (site / "index.html").write_text("mine")
    assert "no export has written it" in call("export", pack, "--out", site).err
    (site / "index.html").rename(site / "about.html")
    (pack / "index.yaml").write_text("rulewright: 1\nextends: reversi-mercy\n")
    assert list(call("export", pack, "--out", site, "--json").json["refused"]) == ["index"]
    assert (site / "sheets/index.html").exists() and not (site / "games/index.html").exists()

    listed = json.loads((site / "rulewright-site.json").read_text())
    (site / "rulewright-site.json").write_text(json.dumps({"files": [*listed["files"], "../kept.html"]}))
    (tmp_path / "kept.html").write_text("mine")
    (pack / "index.yaml").unlink()
    call("pack", pack, "--output", "sent.zip")
    assert call("export", "sent.zip", "--out", site).code == 0
    assert (site / "ada.zip").read_bytes() == (tmp_path / "sent.zip").read_bytes()
    assert not (site / "sheets/index.html").exists()
    assert (site / "about.html").read_text() == (tmp_path / "kept.html").read_text() == "mine"
