# Every target installs the tools that it needs: see scripts/toolchain.sh.
RUN := scripts/with-tools
RUN_TESTS := scripts/with-tools --test
WASM := --target wasm32-unknown-unknown

sources = Cargo.toml Cargo.lock package-lock.json $(shell find crates/core crates/api $(1) -not -path '*/tests*')

.NOTPARALLEL:
.PHONY: dev demo build worker client cli test lint format soak bench deploy package

dev: worker client
	@$(RUN) node scripts/dev.ts

demo: worker client
	@$(RUN) node scripts/demo.ts

build: worker client cli

worker: build/worker/index.js
client: dist/index.html

build/worker/index.js: scripts/build-worker $(call sources,crates/shard crates/worker)
	@echo "daybit: building the Worker (a few minutes the first time)"
	@$(RUN) scripts/build-worker

dist/index.html: scripts/build-client $(shell find scripts/languages*) index.html Trunk.toml $(call sources,crates/web)
	@echo "daybit: building the client (a few minutes the first time)"
	@$(RUN) scripts/build-client

cli:
	@echo "daybit: building the daybit command (a few minutes the first time)"
	@$(RUN) cargo build --release --locked --package daybit

test: lint build
	$(RUN_TESTS) cargo test --workspace --locked
	$(RUN_TESTS) node --test --test-concurrency=1 --test-timeout=600000 --test-reporter=spec 'tests/**/*.test.ts'

lint:
	$(RUN) cargo fmt --all --check
	$(RUN) cargo clippy --workspace --all-targets --locked -- -D warnings
	$(RUN) cargo clippy --package daybit-worker --package daybit-web $(WASM) --locked -- -D warnings
	$(RUN) prettier --check --log-level warn .
	$(RUN) eslint --max-warnings 0 .
	$(RUN) scripts/check-types
	$(RUN_TESTS) shellcheck --external-sources $$(grep -rlE '^(#!.*bash|# shellcheck)' .ci scripts)

format:
	$(RUN) cargo fmt --all
	$(RUN) prettier --write --log-level warn .

soak: export FUZZ_ROUNDS = 3000
soak: export FUZZ_EXAMPLES = 40
soak: build
	$(RUN_TESTS) cargo test --workspace --locked fuzz_
	$(RUN_TESTS) node --test --test-concurrency=1 --test-reporter=spec tests/faults/fuzz.test.ts tests/api/openapi.test.ts
	$(RUN_TESTS) node --test --test-concurrency=1 --test-reporter=spec 'tests/**/*.soak.ts'

bench: build
	@$(RUN) --bench node bench/run.ts $(ONLY)

deploy: worker client
	@$(RUN) node scripts/deploy.ts $(DEPLOY_FLAGS)

package: worker client
	@$(RUN) scripts/package
