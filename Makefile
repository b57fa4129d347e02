PYTHON ?= python3
BIN := .venv/bin
export DENO_NO_UPDATE_CHECK := 1
export PATH := $(CURDIR)/.tools/bin:$(PATH)

.PHONY: run test test-deploy bench faults lint lock

run: .venv/.run
	@exec $(BIN)/tablee serve $(ARGS)

test: .venv/.dev
	@scripts/install-programs redis-server curl jq openssl chromium
	$(BIN)/pytest -n 2 --ignore tests/deploy $(ARGS)

# Apart from `make test`, because a new machine may have no way to get these programs.
test-deploy: .venv/.dev
	@scripts/install-programs redis-server nginx docker-compose promtool
	$(BIN)/pytest tests/deploy $(ARGS)

faults: .venv/.dev
	@scripts/install-programs redis-server
	$(BIN)/python -m tests.faults.long_run $(ARGS)

lint: .venv/.dev
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/deno lint
	$(BIN)/deno fmt --check
	$(BIN)/deno check services/web/static/main.js services/web/static/reference/main.js

bench: .venv/.dev
	@scripts/install-programs redis-server
	$(BIN)/python -m benchmarks $(if $(PEERS),--peers $(PEERS)) $(ARGS)

lock: .venv/.dev
	$(BIN)/uv pip compile -q --universal --no-header --python-version 3.11 --extra dev pyproject.toml -o requirements/dev.txt
	$(BIN)/uv pip compile -q --universal --no-header --no-annotate --python-version 3.11 -c requirements/dev.txt pyproject.toml -o requirements/run.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tablée needs Python 3.11 or later: name one with PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/.%: requirements/%.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r $< -e .
	@touch $@
