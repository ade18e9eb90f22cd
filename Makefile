PYTHON ?= python3
VENV ?= .venv
BIN = $(VENV)/bin
PIP = $(BIN)/python -m pip install --quiet --only-binary kivy
UV = $(BIN)/uv --quiet
QUICK = -m pytest -n auto --dist loadfile -m "not slow and not installs" $(ARGS)
# What python-for-android 2026.5.9 builds from buildozer.spec, except that NumPy 2.3.0 has no
# wheel for Python 3.14.
ANDROID = cryptography==46.0.3 ifaddr==0.1.7 numpy==2.3.2 pillow==11.3.0 python-bidi==0.6.12 \
	sqlalchemy==2.0.44 uharfbuzz==0.51.7
SCRIPTS = $(shell git ls-files '*.js')
BENCH ?= $(patsubst tests/benchmarks/bench_%.py,%,$(wildcard tests/benchmarks/bench_*.py))

# The tests start many Python processes, each of which would otherwise compile Ludolog anew.
unexport PYTHONDONTWRITEBYTECODE

.PHONY: run test test-slow test-installs test-all lint lint-js bench docs
.PHONY: test-lowest test-newest test-android test-windows

run: $(VENV)/.run
	$(BIN)/ludolog

test: $(VENV)/.dev
	$(BIN)/python $(QUICK)

test-slow: $(VENV)/.dev
	$(BIN)/python -m pytest -n auto --dist loadfile -m "slow and not installs" $(ARGS)

test-all: test test-slow test-installs

test-installs: $(VENV)/.dev
	$(BIN)/python -m pytest -m installs $(ARGS)

test-lowest: $(VENV)/.dev
	$(UV) venv --clear --seed --python 3.11 $(VENV)-lowest
	$(UV) pip compile pyproject.toml --extra postgres --resolution lowest-direct --no-deps \
		--python $(VENV)-lowest -o $(VENV)-lowest/lowest.txt
	$(UV) pip install --python $(VENV)-lowest -c $(VENV)-lowest/lowest.txt -e ".[dev]"
	$(VENV)-lowest/bin/python $(QUICK)

test-newest: $(VENV)/.dev
	$(UV) venv --clear --seed --python 3.14 $(VENV)-newest
	$(UV) pip install --python $(VENV)-newest -e ".[dev]"
	$(VENV)-newest/bin/python $(QUICK)

test-android: $(VENV)/.dev
	micromamba create -q -y -c conda-forge -p $(CURDIR)/$(VENV)-android python=3.14 kivy=2.3.1
	$(UV) pip install --python $(VENV)-android/bin/python -e . pytest hypothesis $(ANDROID)
	$(VENV)-android/bin/python -m pytest tests/ui/test_android.py $(ARGS)

test-windows: $(VENV)/.dev
	VENV=$(VENV) .ci/windows $(QUICK)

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
	@$(PYTHON) -c 'import sys; sys.exit(0 if (3, 11) <= sys.version_info < (3, 15) else "Ludolog needs Python 3.11 to 3.14: try make PYTHON=python3.13")'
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
