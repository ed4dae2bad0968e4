//! The adaptive opponent: whether players of different strengths each get an even game from it.
//!
//! With `-- --ladder` it measures the scale instead, by playing its levels against each other.

mod simulated;

use std::{cmp::Ordering, env, ops::RangeInclusive, process::ExitCode};

use fastrand::Rng;
use simulated::SimulatedPlayer;
use tictactoe::{Budget, Cell, Game, Level, Mark, Outcome, Rules, Skill, Variant, choose_move};

/// A sixteenth of what the game allows. Only levels 19 and 20 would use more.
const OPPONENT_STEPS: u64 = 30_000;

const SEED: u64 = 1;
const SERIES: u32 = 10;
const ROUNDS_PER_SERIES: u32 = 30;
/// The rounds before this one are for finding the player's level.
const FIRST_COUNTED_ROUND: u32 = 11;
const FAIR_PERCENT: RangeInclusive<f64> = 35.0..=65.0;
const GAMES_PER_PAIRING: u32 = 100;
/// The levels above this one search for much longer, which would make the ladder slow.
const TOP_OF_LADDER: u8 = 16;

#[derive(Clone, Copy)]
enum Player {
    Simulated(SimulatedPlayer),
    Fixed(Level),
    Adaptive(Skill),
}

impl Player {
    fn at_skill(level: u8) -> Self {
        Self::Adaptive(Skill::new(level, 0).unwrap())
    }

    fn choose_move(self, game: &Game, rng: &mut Rng) -> Option<Cell> {
        let (seed, budget) = (rng.u64(..), Budget::steps(OPPONENT_STEPS));
        match self {
            Self::Simulated(player) => player.choose_move(game, rng),
            Self::Fixed(level) => choose_move(game, level, seed, budget),
            Self::Adaptive(skill) => skill.choose_move(game, seed, budget),
        }
    }
}

/// One player's results.
#[derive(Default)]
struct Tally {
    won: u32,
    drawn: u32,
    lost: u32,
}

impl Tally {
    fn add(&mut self, result: Ordering) {
        match result {
            Ordering::Greater => self.won += 1,
            Ordering::Less => self.lost += 1,
            Ordering::Equal => self.drawn += 1,
        }
    }

    fn rounds(&self) -> u32 {
        self.won + self.drawn + self.lost
    }

    /// A draw counts half.
    fn percent(&self) -> f64 {
        100.0 * (f64::from(self.won) + f64::from(self.drawn) / 2.0) / f64::from(self.rounds())
    }
}

/// How `player`, who opens the odd rounds, fares against `opponent` in one round.
fn play(variant: Variant, player: Player, opponent: Player, round: u32, rng: &mut Rng) -> Ordering {
    let mut game = Game::new(
        variant,
        if round.is_multiple_of(2) {
            Mark::O
        } else {
            Mark::X
        },
    );
    loop {
        let mover = if game.turn() == Mark::X {
            player
        } else {
            opponent
        };
        match (mover.choose_move(&game, rng), game.outcome()) {
            (Some(cell), _) => game.play(cell).unwrap(),
            (None, Outcome::Win(win)) if *win.symbol() == Mark::X => return Ordering::Greater,
            (None, Outcome::Win(_)) => return Ordering::Less,
            (None, _) => return Ordering::Equal,
        }
    }
}

/// The results of `player` in the counted rounds of every series, and the opponent's mean level in them.
fn play_series(variant: Variant, player: Player) -> (Tally, f64) {
    let rng = &mut Rng::with_seed(SEED);
    let (mut tally, mut level_sum) = (Tally::default(), 0.0);
    for _ in 0..SERIES {
        let mut skill = Skill::default();
        for round in 1..=ROUNDS_PER_SERIES {
            let result = play(variant, player, Player::Adaptive(skill), round, rng);
            if round >= FIRST_COUNTED_ROUND {
                tally.add(result);
                level_sum += f64::from(skill.level());
            }
            skill = match result {
                Ordering::Greater => skill.after_win(),
                Ordering::Less => skill.after_loss(),
                Ordering::Equal => skill.after_draw(),
            };
        }
    }
    let mean_level = level_sum / f64::from(tally.rounds());
    (tally, mean_level)
}

/// Prints a row for each simulated player, and tells whether every score is fair.
fn report_series(name: &str, variant: Variant) -> bool {
    println!("{name:<14} score  rounds    won  drawn   lost  level  against medium");
    let mut are_all_fair = true;
    for simulated in SimulatedPlayer::ALL {
        let (player_name, player) = (simulated.name, Player::Simulated(simulated));
        let (tally, level) = play_series(variant, player);
        let against_medium = percent_against(variant, player, Player::Fixed(Level::Medium));
        let (percent, rounds) = (tally.percent(), tally.rounds());
        let Tally { won, drawn, lost } = tally;
        let is_fair = FAIR_PERCENT.contains(&percent);
        let verdict = if is_fair { "" } else { "  OUT OF RANGE" };
        println!(
            "  {player_name:<12} {percent:4.1}% {rounds:7} {won:6} {drawn:6} {lost:6} {level:6.1} {against_medium:14.1}%{verdict}"
        );
        are_all_fair &= is_fair;
    }
    are_all_fair
}

fn percent_against(variant: Variant, player: Player, opponent: Player) -> f64 {
    let (rng, mut tally) = (&mut Rng::with_seed(SEED), Tally::default());
    for round in 1..=GAMES_PER_PAIRING {
        tally.add(play(variant, player, opponent, round, rng));
    }
    tally.percent()
}

/// Prints the score of each level against the one below, and that of the lowest against easy.
fn report_ladder(name: &str, variant: Variant) {
    print!("{name:<9}");
    let mut below = Player::Fixed(Level::Easy);
    for level in 1..=TOP_OF_LADDER {
        let player = Player::at_skill(level);
        print!(" {level}: {:.0}%", percent_against(variant, player, below));
        below = player;
    }
    println!();
}

fn main() -> ExitCode {
    let games = [
        ("Classic", Variant::Standard(Rules::CLASSIC)),
        ("Gomoku", Variant::Standard(Rules::new(15, 15, 5).unwrap())),
        ("Ultimate", Variant::Ultimate),
    ];
    let is_ladder = env::args().any(|argument| argument == "--ladder");
    let mut exit_code = ExitCode::SUCCESS;
    for (name, variant) in games {
        if is_ladder {
            report_ladder(name, variant);
        } else if !report_series(name, variant) {
            exit_code = ExitCode::FAILURE;
        }
    }
    exit_code
}
