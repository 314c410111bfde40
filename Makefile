PYTHON ?= python3
BIN := .venv/bin
PYTEST := $(BIN)/pytest -n auto --dist loadfile --no-loadscope-reorder

.PHONY: demo test test-exhaustive studio

demo: .venv/has-engine
	$(BIN)/rulewright compare genitri --vary gap=stone,opening,corner

test: .venv/has-dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(PYTEST) -m "not exhaustive"

test-exhaustive: .venv/has-dev
	$(PYTEST) -m exhaustive

studio: .venv/has-studio,pdf
	$(BIN)/rulewright studio

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit("Rulewright needs Python 3.11 or later: try make PYTHON=python3.11" if sys.version_info < (3, 11) else 0)'
	$(PYTHON) -m venv .venv

.venv/has-engine: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	$(BIN)/python -m compileall -q engine
	touch $@

.venv/has-%: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	$(BIN)/python -m compileall -q engine
	touch $@
