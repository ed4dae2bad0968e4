.PHONY: help run test lint install picture bench tune networks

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

TUNER = RUSTFLAGS="-C target-cpu=native" cargo run --release --locked --target-dir target/native \
	--no-default-features --features tuner --example tuner --
GAME ?= gomoku
SEED ?= 2
tune: ## Try to improve the engine, as docs/internals/tuning.md describes: GAME=gomoku or ultimate, SEED=2
	$(TUNER) $(GAME) --seed $(SEED) $(ARGS)

FROM_SCRATCH = --from-scratch --seed 1 --parameter-pairs 0 --match-pairs 0
networks: ## Train the shipped networks again from nothing, in about an hour and a half on two cores
	@echo "This takes about an hour and a half on two cores. After an interruption, make networks goes on where it stopped."
	$(TUNER) gomoku $(FROM_SCRATCH) --generations 10 --games 5000 --steps 2048 --epochs 5 --chance-games 700
	$(TUNER) ultimate $(FROM_SCRATCH) --generations 12 --games 16000 --steps 450 --epochs 6 --chance-games 500
