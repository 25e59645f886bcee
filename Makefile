PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint messages weights

run: .venv/app
	$(BIN)/memviz

# A file's tests stay with one worker, since they share servers.
test: .venv/dev
	$(BIN)/pytest --numprocesses 2 --dist loadfile

lint: .venv/dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

# Adds new messages to every catalogue in memviz/locale, and drops those no longer used.
messages: .venv/app
	$(BIN)/pybabel -q extract -F memviz/locale/babel.cfg --no-location --no-wrap -o .venv/messages.pot .
	for file in memviz/locale/*.po; do \
	  $(BIN)/pybabel -q update -i .venv/messages.pot -o $$file -l $$(basename $$file .po) --no-wrap --ignore-obsolete -N --ignore-pot-creation-date; done

weights: .venv/app
	$(BIN)/pip install --quiet --editable ".[weights]"
	$(BIN)/python -m memviz.training.shipped
	$(BIN)/python -m memviz.training.family

.venv/app: requirements.txt pyproject.toml
	$(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/dev: .venv/app
	$(BIN)/pip install --quiet --editable ".[dev]"
	touch $@
