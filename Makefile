PYTHON ?= python3
HOST ?= 0.0.0.0
PORT ?= 8000
BIN := .venv/bin

.PHONY: run test lint pytest bench messages pins

run: .venv/base.installed
	$(BIN)/python manage.py serve --host $(HOST) --port $(PORT)

test: lint pytest

lint: .venv/dev.installed
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

pytest: .venv/dev.installed
	$(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadscope
	TEST_DATABASE=postgresql $(BIN)/pytest -q -n auto --maxprocesses 4 --dist loadscope

bench: .venv/dev.installed
	$(BIN)/python -m benchmarks

# Needs uv.
pins:
	uv pip compile -q --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make pins" pyproject.toml -o requirements/base.txt
	uv pip compile -q --universal --python-version 3.11 --no-annotate \
		--custom-compile-command "make pins" pyproject.toml -o requirements/dev.txt \
		--extra dev --extra bench -c requirements/base.txt

.venv/%.installed: requirements/%.txt
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Python 3.11 or later is needed")'
	test -x $(BIN)/pip || $(PYTHON) -m venv .venv
	$(BIN)/pip install --quiet --disable-pip-version-check -r $<
	touch $@
