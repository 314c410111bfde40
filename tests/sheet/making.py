import html
import re
import textwrap
from functools import cache

import rulewright as rw
from library.games import load
from rulewright.sheet import rule_sheet

FORMULA = re.compile(r"\w\(|[&|<>\[\]{}]|==|!=|\w_\w")


def game_of(text, parent="tic-tac-toe", **params):
    heading = f"extends: {parent}\n" * bool(parent)
    return rw.Loader().load_text(f"rulewright: 1\n{heading}{textwrap.dedent(text)}", "mine.yaml", params)


@cache
def sheet_of(name):
    return rule_sheet(load(name))


def prose(sheet):
    """The words of its page, a line for each paragraph and each item."""
    page = re.sub(r"(?s)<(svg|style|title)\b.*?</\1>", "", sheet.to_html())
    page = re.sub(r"</?(strong|bdi)>", "", page)
    return "\n".join(line for part in re.split(r"<[^>]*>", page) if (line := html.unescape(part).strip()))


def said(text, parent="tic-tac-toe", **params):
    return prose(rule_sheet(game_of(text, parent, **params)))
