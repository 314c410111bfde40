import itertools
import textwrap

import pytest

import rulewright as rw

CORNERS = """
import rulewright as rw

@rw.hookimpl
def end(state, declared):
    if {"a1", "c3"} <= set(state.pieces("o")):
        return rw.Outcome(winner="o", rule="both corners")
"""


@pytest.fixture
def write(tmp_path):
    """Writes a variant whose own text starts on line 3."""
    numbers = itertools.count(1)

    def written(text, parent="tic-tac-toe"):
        path = tmp_path / f"variant{next(numbers)}.yaml"
        heading = f"extends: {parent}" if parent else "name: Own"
        path.write_text(f"rulewright: 1\n{heading}\n{textwrap.dedent(text).strip()}\n", encoding="utf-8")
        return path

    return written


@pytest.fixture
def variant(write):
    return lambda text, parent="tic-tac-toe", **options: rw.load(write(text, parent), **options)


@pytest.fixture
def corners(tmp_path):
    (path := tmp_path / "corners.py").write_text(CORNERS)
    return path
