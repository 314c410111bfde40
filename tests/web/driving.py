"""Opens exported pages from files, as a person would."""

from functools import cache

import pytest

from rulewright.web import game_page

page_of = cache(game_page)
PHONE = {"viewport": {"width": 360, "height": 720}, "has_touch": True, "is_mobile": True}


def exhaustive_but(sample, cases):
    return [pytest.param(case, marks=[pytest.mark.exhaustive] * (case not in sample)) for case in cases]


class Visits:
    def __init__(self, browser, folder, **options):
        self.browser, self.folder, self.complaints, self._tabs = browser, folder, [], []
        self._options = options

    def __call__(self, game, fragment="", **options):
        file = self.folder / f"{len(self._tabs)}.html"
        file.write_text(page_of(game), encoding="utf-8")
        tab = self.browser.new_page(**self._options, **options)
        self._tabs.append(tab)
        tab.on("pageerror", lambda error: self.complaints.append(error.stack))
        tab.on("console", lambda message: self.complaints.append(message.text))
        tab.on(
            "request", lambda it: it.url.startswith((file.as_uri(), "blob:", "data:")) or self.complaints.append(it.url)
        )
        tab.goto(file.as_uri() + fragment)
        tab.wait_for_selector("body:not(.stopped)", state="attached")
        return tab

    def close(self):
        for tab in self._tabs:
            tab.close()


def cell(tab, name):
    return tab.locator(f'[data-cell="{name}"]')


def press(tab, name):
    tab.get_by_role("button", name=name, exact=True).click()


def marked(tab, mark="legal"):
    return sorted(tab.eval_on_selector_all(f'[data-mark="{mark}"]', "cells => cells.map(it => it.dataset.cell)"))


def moves(tab):
    return tab.locator("#moves li").all_text_contents()


def await_person(tab):
    tab.wait_for_selector('body:not([data-waits="machine"])')
