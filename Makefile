PYTHON ?= python3
VENV ?= .venv
BIN := $(VENV)/bin
INSTALLED := $(VENV)/installed

.PHONY: demo setup protos test test-system lint lock wheel

## Mine the example, then predict four cases that it has not seen.
demo: setup
	$(BIN)/screenmine mine examples/unsubscribe/log.csv -o result
	$(BIN)/screenmine predict result examples/unsubscribe/new-cases.csv

## Install the locked requirements and this checkout in $(VENV).
setup: protos

$(INSTALLED): requirements/dev.txt
	test -d $(VENV) || $(PYTHON) -m venv $(VENV)
	$(BIN)/python -m ensurepip
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --require-hashes -r $<
	$(BIN)/python -m pip install --quiet --disable-pip-version-check --no-deps --no-build-isolation -e .
	touch $@

protos: $(INSTALLED)
	$(BIN)/python hatch_build.py

test: setup
	$(BIN)/pytest tests --ignore tests/system

## The tests that need servers, a browser, Node or a desktop. .ci/run installs those.
test-system: setup
	$(BIN)/pytest tests/system

lint: setup
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

## Lock the requirements anew after a change to pyproject.toml. Needs uv.
lock:
	uv pip compile --quiet --universal --generate-hashes --no-header --python-version 3.11 \
		pyproject.toml --extra record --extra services --group dev -o requirements/dev.txt

wheel: setup
	$(BIN)/hatchling build --target wheel

## The papers' experiment: 168 jobs. ARGS="--size 10 --method default" runs a part of it.
.PHONY: experiment
experiment: setup
	$(BIN)/python -m benchmarks.experiment $(ARGS)
