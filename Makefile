PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint weights

run: .venv/app
	$(BIN)/memviz

test: .venv/dev
	$(BIN)/pytest

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

weights: .venv/app
	$(BIN)/pip install --quiet --editable ".[weights]"
	$(BIN)/python -m memviz.training.shipped
	$(BIN)/python -m memviz.training.machines

.venv/app: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: .venv/app
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
