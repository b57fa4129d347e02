PYTHON ?= python3
BIN := .venv/bin
export DENO_NO_UPDATE_CHECK := 1
export PATH := $(CURDIR)/.tools/bin:$(PATH)

.PHONY: run test test-clients test-deploy bench faults lint lock

run: .venv/.run
	@exec $(BIN)/tablee serve $(ARGS)

test: .venv/.dev
	@scripts/install-programs redis-server curl jq openssl chromium
	$(BIN)/pytest -n 2 --ignore tests/clients --ignore tests/deploy $(ARGS)

# The next targets are apart from `make test`, because a new machine may have no way to get their programs.
test-clients: .venv/.dev .tools/clients/.installed tests/clients/node_modules/.package-lock.json
	@scripts/install-programs redis-server node
	$(BIN)/pytest tests/clients $(ARGS)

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
	$(BIN)/uv pip compile -q --universal --no-header --no-annotate --python-version 3.11 requirements/clients.in -o requirements/clients.txt

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Tablée needs Python 3.11 or later: name one with PYTHON=...")'
	$(PYTHON) -m venv .venv

.venv/.%: requirements/%.txt | $(BIN)/pip
	$(BIN)/pip install --quiet --disable-pip-version-check -r $< -e .
	@touch $@

.tools/clients/.installed: requirements/clients.txt | $(BIN)/pip
	$(BIN)/python -m venv $(@D)
	$(@D)/bin/pip install --quiet --disable-pip-version-check -r $<
	@touch $@

tests/clients/node_modules/.package-lock.json: tests/clients/package-lock.json
	@scripts/install-programs node npm
	cd tests/clients && npm ci
