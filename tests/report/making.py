"""Results that several tests share, each played and written once."""

import json
import re
from functools import cache
from html import unescape

import rulewright as rw

AWKWARD = '</script><img src=x onerror=alert(1)> $x^$ \\frac{{1+1}} "é" 変形 🎲 <!--'


@cache
def game(name):
    return rw.load(name)


def variant(text, parent="tic-tac-toe"):
    return rw.Loader().load_text(f"rulewright: 1\nextends: {parent}\n{text}")


@cache
def awkward():
    """Awkward names of variants, rules and metrics, and a symbol that JavaScript counts as two characters."""
    words = json.dumps(AWKWARD, ensure_ascii=False)
    changed = variant(
        f"name: {words}\nparams: {{rows: {{default: 4, about: {words}}}}}\npieces: {{mark: {{symbol: 🎲}}}}\n"
        f"end: {{{words}: {{when: turn == 7, winner: me}}}}\nmetrics: {{{words}: {{value: turn, about: {words}}}}}"
    )
    variants = {AWKWARD: changed, "\x1b[31m" + "W" * 300: game("tic-tac-toe"), "again": changed}
    return rw.compare(variants, 200, "random")


@cache
def motley():
    """No board, three players, and games that are all cut off."""
    variants = {
        "pig": game("pig").with_params({"target": 10}),
        "three": game("yavalath-3"),
        "cut": game("dots-and-boxes"),
    }
    return rw.compare(variants, 60, "random", max_moves=23)


@cache
def page_of(making):
    return making().to_html()


def section(html, name):
    """The words in a section of the page."""
    found = re.search(rf'<section id="{name}">(.*?)</section>', html, re.DOTALL)
    return found and " ".join(unescape(re.sub(r"</?b>", "", re.sub(r"<(?!/?b>)[^>]*>", " ", found[1]))).split())
