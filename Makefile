.PHONY: help run test lint install picture bench tune

help: ## List these targets
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "  make %-9s %s\n", $$1, $$2 }' Makefile

run: ## Build and play; pass flags as ARGS="--size 5"
	cargo run --release --locked -- $(ARGS)

test: ## Run every test
	cargo test --locked --all-features

lint: ## Check formatting, clippy and rustdoc, with warnings denied
	cargo fmt --check
	cargo clippy --locked --all-targets --all-features -- -D warnings
	cargo clippy --locked --no-default-features -- -D warnings
	RUSTDOCFLAGS="-D warnings" cargo doc --locked --no-deps

install: ## Install the game into Cargo's bin folder
	cargo install --locked --path .

picture: ## Redraw the README's animation from the real game
	cargo build --release --locked
	cargo run --locked --example picture -- target/release/tictactoe assets/play.svg

bench: ## Run the benchmarks that docs/performance.md describes
	cargo build --release --locked --example bare
	cargo bench --locked --bench '*'

GAME ?= gomoku
SEED ?= 1
tune: ## Fit the engine again, as docs/internals/tuning.md describes: GAME=gomoku or ultimate, SEED=1
	RUSTFLAGS="-C target-cpu=native" cargo run --release --locked --target-dir target/native \
		--no-default-features --features tuner --example tuner -- $(GAME) --seed $(SEED) $(ARGS)
