# Every target installs the tools that it needs: see scripts/toolchain.sh.
RUN := scripts/with-tools
RUN_TESTS := scripts/with-tools --test
# `make soak` runs the API's tests on build/server, but for those with a receiver on loopback, which it cannot reach.
SOAKED_ON_THE_SERVER := $(filter-out %/webhooks.test.ts %/push.test.ts,$(wildcard tests/api/*.test.ts))
ON_THE_SERVER_TOO := $(patsubst %,tests/api/%.test.ts,bad-input badges callers check-ins moving-data)
# Each of the two Wasm crates is linted in its own profile, so that its build finds the macros already compiled.
CLIPPY_FOR_WASM := --target wasm32-unknown-unknown --locked -- -D warnings
# One native build serves both clippy and the tests, where `cargo clippy` would go through every dependency again.
CARGO_WITH_CLIPPY := env RUSTC_WORKSPACE_WRAPPER="$(CURDIR)/scripts/clippy-as-rustc" cargo
# Built together with the Worker, the commands would get its feature `strict`.
COMMANDS := --package daybit --package daybit-server
LIBRARIES := $(patsubst %,--package daybit-%,core api shard view)
# Node's own Wasm, which strips types, runs too briefly to be worth optimising.
NODE_TEST := node --liftoff-only --test --test-reporter=spec
QUICK_TESTS := $(NODE_TEST) --test-concurrency=3 --test-timeout=600000
SLOW_TESTS := $(NODE_TEST) --test-concurrency=1

sources = Cargo.toml Cargo.lock package-lock.json $(shell find crates/core crates/api $(1) -not -path '*/tests*')
WORKER_SOURCES := $(call sources,crates/shard crates/worker)
CLIENT_SOURCES := scripts/build-client scripts/number-imports.ts $(shell find scripts/languages*) index.html Trunk.toml $(call sources,crates/view crates/web)

.NOTPARALLEL:
.PHONY: dev demo build worker client cli server check test lint format soak bench deploy package typescript-client

# These two run unoptimised builds, which take much less time to make.
dev demo: build/quick/worker/index.js build/quick/site/index.html
	@$(RUN) node scripts/$@.ts build/quick/worker/index.js --assets build/quick/site

build/quick/worker/index.js: scripts/build-worker $(WORKER_SOURCES)
	@echo "daybit: building the Worker"
	@$(RUN) scripts/build-worker --quick

build/quick/site/index.html: $(CLIENT_SOURCES)
	@echo "daybit: building the client"
	@$(RUN) scripts/build-client --quick

build: server

worker: build/worker/index.js
client: dist/index.html

build/worker/index.js: scripts/build-worker $(WORKER_SOURCES)
	@echo "daybit: building the Worker (a few minutes the first time)"
	@$(RUN) scripts/build-worker

dist/index.html: $(CLIENT_SOURCES)
	@echo "daybit: building the client (a few minutes the first time)"
	@$(RUN) scripts/build-client

cli:
	@echo "daybit: building the commands (a few minutes the first time)"
	@$(RUN) cargo build --release --locked $(COMMANDS)

server: worker client cli
	@$(RUN) scripts/build-server target/release
	@echo "daybit: wrote build/server. Start it with: build/server/daybit-server --data DIR"

check: lint
	$(RUN_TESTS) $(CARGO_WITH_CLIPPY) test $(LIBRARIES) --locked
	$(RUN_TESTS) $(CARGO_WITH_CLIPPY) test $(COMMANDS) --locked

# Each test file is a process, which would compile its libraries anew.
test: export NODE_COMPILE_CACHE = $(CURDIR)/build/node-cache
# Where there is room in memory, the tests' stores need not wait for a disk.
test: export TEST_STORES = $(shell df -Pk /dev/shm 2>/dev/null | awk '$$4 + 0 > 2000000 { print $$6 }')
test: check worker client
	$(RUN) scripts/build-server target/debug
	$(RUN_TESTS) $(QUICK_TESTS) 'tests/**/*.test.ts'
	SELF_HOSTED=1 $(RUN_TESTS) $(QUICK_TESTS) $(ON_THE_SERVER_TOO)

lint:
	$(RUN) cargo fmt --all --check
	$(RUN) $(CARGO_WITH_CLIPPY) build $(LIBRARIES) --tests --locked
	$(RUN) $(CARGO_WITH_CLIPPY) build $(COMMANDS) --all-targets --locked
	$(RUN) cargo clippy --package daybit-worker --profile worker $(CLIPPY_FOR_WASM)
	$(RUN) cargo clippy --package daybit-web --profile client $(CLIPPY_FOR_WASM)
	$(RUN) prettier --check --log-level warn .
	$(RUN) eslint --max-warnings 0 .
	$(RUN) scripts/check-types
	$(RUN_TESTS) ruff format --check --quiet
	$(RUN_TESTS) ruff check --quiet
	$(RUN_TESTS) mypy --strict --ignore-missing-imports --cache-dir build/mypy-cache bench/baselines/*.py examples/python
	$(RUN_TESTS) javac -Xlint:all -Werror -d build/java examples/java/*.java
	$(RUN_TESTS) shellcheck --external-sources $$(grep -rlE '^(#!.*bash|# shellcheck)' .ci scripts)

format:
	$(RUN) cargo fmt --all
	$(RUN) prettier --write --log-level warn .
	$(RUN_TESTS) ruff format --quiet

soak: export FUZZ_ROUNDS = 3000
soak: export FUZZ_EXAMPLES = 40
soak: build
	$(RUN_TESTS) $(CARGO_WITH_CLIPPY) test $(LIBRARIES) --locked fuzz_
	$(RUN_TESTS) $(CARGO_WITH_CLIPPY) test $(COMMANDS) --locked fuzz_
	$(RUN_TESTS) $(SLOW_TESTS) tests/faults/fuzz.test.ts tests/api/openapi.test.ts
	$(RUN_TESTS) $(QUICK_TESTS) tests/cli/*.test.ts tests/release/package.test.ts
	SELF_HOSTED=1 $(RUN_TESTS) $(SLOW_TESTS) $(SOAKED_ON_THE_SERVER)
	$(RUN) --soak $(SLOW_TESTS) 'tests/**/*.soak.ts'

bench: build
	@$(RUN) --bench node bench/run.ts $(ONLY)

deploy: worker client
	@$(RUN) node scripts/deploy.ts $(DEPLOY_FLAGS)

package: server
	@$(RUN) scripts/package build

typescript-client:
	@$(RUN) scripts/pack-typescript-client
