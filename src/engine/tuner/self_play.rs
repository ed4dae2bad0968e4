//! The games that the engine plays against itself.

use fastrand::Rng;

use super::{
    TunedEngine,
    player::{TunedPlayer, play, random_opening},
    record::{GameRecord, SearchedMove},
};
use crate::{Game, Value};

/// A game for the network to learn from.
pub fn training_game<E: TunedEngine>(
    player: TunedPlayer<E>,
    steps: u64,
    rng: &mut Rng,
) -> GameRecord {
    let opening = random_opening(E::training_variant(rng), rng);
    play_out(player, opening, steps, careless_rate, rng)
}

/// A search meets many poor moves, so the network must have seen some. The side that is ahead makes the
/// most, which keeps the game open for longer.
fn careless_rate(value: Value) -> f64 {
    match value.chance().map(|chance| chance.percent()) {
        Some(76..) => 0.15,
        Some(36..) => 0.05,
        _ => 0.0,
    }
}

/// Has `player` make both sides' moves from `game` on.
pub fn play_out<E: TunedEngine>(
    player: TunedPlayer<E>,
    mut game: Game,
    steps: u64,
    careless_rate: fn(Value) -> f64,
    rng: &mut Rng,
) -> GameRecord {
    let mut record = GameRecord {
        variant: game.variant(),
        opening: game.moves().to_vec(),
        moves: Vec::new(),
    };
    let mut search = player.searcher(steps, rng.fork());
    while let Some(best) = search(&game) {
        let is_careless = rng.f64() < careless_rate(best.value);
        let careless_move = is_careless.then(|| E::careless_move(&game, rng));
        let played = careless_move.flatten().unwrap_or(best.cell);
        record.moves.push(SearchedMove {
            played,
            best: best.cell,
            expected_score: best.value.score() as f32,
        });
        play(&mut game, played);
    }
    record
}
