//! Gomoku between this build and a peer: 15x15, five or more in a row.
//!
//! ```sh
//! cargo bench --bench referee -- --build OTHER/tictactoe
//! cargo bench --bench referee -- --gomocup pbrain-figrid --peer-ms 400
//! ```

mod players;

use std::{
    path::PathBuf,
    time::{Duration, Instant},
};

use anyhow::Context;
use clap::Parser;
use fastrand::Rng;
use players::{Build, Gomocup, Player};
use tictactoe::{Cell, Game, Mark, Outcome, Rules};

const SIDE: usize = 15;
const OPENING_MOVES: usize = 3;
/// No stone of an opening is nearer to the edge than this.
const MARGIN: usize = 2;

/// Plays each seeded opening from both sides, and gives this build's score.
#[derive(Parser)]
struct Flags {
    /// The peer is another build of tictactoe
    #[arg(long, value_name = "PROGRAM", conflicts_with = "gomocup")]
    build: Option<PathBuf>,
    /// The peer speaks the Gomocup protocol
    #[arg(long, value_name = "PROGRAM")]
    gomocup: Option<PathBuf>,
    #[arg(long, default_value = "100")]
    openings: u32,
    /// Our time for a move
    #[arg(long, default_value = "100")]
    ms: u64,
    /// The peer's, if it differs
    #[arg(long)]
    peer_ms: Option<u64>,
    #[arg(long, default_value = "1")]
    seed: u64,
    /// Cargo passes this to every benchmark.
    #[arg(long, hide = true)]
    bench: bool,
}

impl Flags {
    /// A fresh one for each game, so that none remembers the last.
    fn peer(&self) -> anyhow::Result<Box<dyn Player>> {
        let ms = self.peer_ms.unwrap_or(self.ms);
        Ok(match (self.build.clone(), &self.gomocup) {
            (Some(program), _) => Box::new(Build { program, ms }),
            (_, program) => Box::new(Gomocup::start(
                program.as_ref().context("no peer")?,
                SIDE,
                ms,
            )?),
        })
    }
}

/// One program's results over the match.
#[derive(Default)]
struct Account {
    wins: u32,
    moves: u32,
    time: Duration,
}

impl Account {
    fn mean_ms(&self) -> u128 {
        (self.time / self.moves.max(1)).as_millis()
    }
}

fn opening(rng: &mut Rng) -> anyhow::Result<Game> {
    let mut game = Game::new(Rules::new(SIDE, SIDE, 5)?, Mark::X);
    while game.moves().len() < OPENING_MOVES {
        let inside = MARGIN..SIDE - MARGIN;
        let cell = Cell::new(rng.usize(inside.clone()), rng.usize(inside));
        if game.mark_at(cell).is_none() {
            game.play(cell)?;
        }
    }
    Ok(game)
}

/// The first of `players` has `first_mark`.
fn play(
    mut game: Game,
    first_mark: Mark,
    mut players: [Box<dyn Player>; 2],
    accounts: &mut [Account; 2],
) -> anyhow::Result<()> {
    let index_of = |mark: Mark| usize::from(mark != first_mark);
    while game.outcome() == Outcome::Open {
        let (index, started) = (index_of(game.turn()), Instant::now());
        let cell = players[index].choose(&game)?;
        accounts[index].time += started.elapsed();
        accounts[index].moves += 1;
        game.play(cell)
            .with_context(|| format!("player {} played {cell}", index + 1))?;
    }
    if let Outcome::Win(win) = game.outcome() {
        accounts[index_of(*win.symbol())].wins += 1;
    }
    Ok(())
}

fn main() -> anyhow::Result<()> {
    let flags = Flags::parse();
    if flags.build.is_none() && flags.gomocup.is_none() {
        println!("The referee needs a peer: cargo bench --bench referee -- --help");
        return Ok(());
    }
    let (mut rng, mut accounts) = (Rng::with_seed(flags.seed), <[Account; 2]>::default());
    for _ in 0..flags.openings {
        let game = opening(&mut rng)?;
        for mark in [Mark::X, Mark::O] {
            let ours = Build {
                program: env!("CARGO_BIN_EXE_tictactoe").into(),
                ms: flags.ms,
            };
            play(
                game.clone(),
                mark,
                [Box::new(ours), flags.peer()?],
                &mut accounts,
            )?;
        }
    }
    let ([ours, peers], games) = (accounts, 2 * flags.openings);
    let draws = games - ours.wins - peers.wins;
    let score = 50.0 * f64::from(2 * ours.wins + draws) / f64::from(games);
    println!(
        "won {}, drew {draws}, lost {}: {score:.1}%",
        ours.wins, peers.wins
    );
    println!(
        "a move took {} ms against {} ms",
        ours.mean_ms(),
        peers.mean_ms()
    );
    Ok(())
}
