PYTHON ?= python3
BIN := .venv/bin

.PHONY: run test lint bench

run: .venv/installed-run
	$(BIN)/logit-explorer $(ARGS)

test: .venv/installed-test
	$(BIN)/python -m tests.browser.install
	$(BIN)/python -m pytest $(ARGS)

lint: .venv/installed-lint
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

bench: .venv/installed-test .venv/installed-bench
	$(BIN)/python -m tests.browser.install
	$(BIN)/python -m benchmarks $(ARGS)

# Debian's Python can lack ensurepip; the message that `venv` prints then names the package to install.
$(BIN)/pip:
	$(PYTHON) -m venv .venv

.venv/installed-run: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	touch $@

.venv/installed-%: requirements.txt pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable ".[$*]"
	touch $@
