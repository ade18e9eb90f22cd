PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PIP = $(BIN)/python -m pip install --quiet
SCRIPTS = $(shell git ls-files '*.js')
BENCH ?= $(patsubst tests/benchmarks/bench_%.py,%,$(wildcard tests/benchmarks/bench_*.py))

# The tests start many Python processes, each of which would otherwise compile Ludolog anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-installs test-all lint lint-js bench docs

run: $(VENV)/.run
	$(BIN)/ludolog

test: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto --dist loadfile -m "not slow and not installs" $(ARGS)

test-slow: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto --dist loadfile -m "slow and not installs" $(ARGS)

test-all: test test-slow test-installs

test-installs: $(VENV)/.dev
	$(BIN)/python -m pytest -m installs $(ARGS)

lint: $(VENV)/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/mypy $(wildcard plugins/extras/*/ludolog_*)
	$(BIN)/lint-imports

lint-js:
	npx --yes oxlint@1.10 --deny-warnings $(SCRIPTS)
	npx --yes -p typescript@5 tsc

bench: $(VENV)/.bench
	@for name in $(BENCH); do \
		echo "== $$name"; $(BIN)/python -m tests.benchmarks.bench_$$name || exit; \
	done

docs: $(VENV)/.dev
	$(BIN)/python -m tests.reference
	$(BIN)/python -m tests.screenshots

$(BIN)/python:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Ludolog needs Python 3.11 or later: try make PYTHON=python3.12")'
	$(PYTHON) -m venv $(VENV)

$(VENV)/.run: pyproject.toml | $(BIN)/python
	$(PIP) -e .
	@touch $@

$(VENV)/.dev: pyproject.toml | $(BIN)/python
	$(PIP) -e ".[dev]"
	@touch $@ $(VENV)/.run

$(VENV)/.bench: $(VENV)/.dev
	$(PIP) -e ".[bench]"
	@touch $@
