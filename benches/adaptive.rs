//! The adaptive opponent: whether players of different strengths each get an even game from it.
//!
//! With `-- --ladder` it measures the scale instead, by playing its levels against each other.

use std::{env, ops::RangeInclusive, process::ExitCode};

use fastrand::Rng;
use tictactoe::{
    AnyGame, Budget, Cell, Level, Mark, Outcome, Playable, Rules, Skill, Value, Variant,
};

/// A sixteenth of what the game allows. Only levels 19 and 20 would use more.
const OPPONENT_STEPS: u64 = 30_000;
/// The budget of the strongest simulated player.
const STRONG_PLAYER_STEPS: u64 = 2_000;
/// The share of its moves that the careless player makes as easy. It makes the rest as medium.
const CARELESS_RATE: f64 = 0.7;

const SEED: u64 = 1;
const SERIES: u32 = 30;
const ROUNDS_PER_SERIES: u32 = 30;
/// The rounds before this one are for finding the player's level.
const FIRST_COUNTED_ROUND: u32 = 11;
const FAIR_PERCENT: RangeInclusive<f64> = 35.0..=65.0;
const LADDER_GAMES: u32 = 100;

#[derive(Clone, Copy)]
enum Player {
    Careless,
    Fixed(Level),
    QuickExpert,
    Adaptive(Skill),
}

impl Player {
    const SIMULATED: [(&str, Self); 4] = [
        ("careless", Self::Careless),
        ("medium", Self::Fixed(Level::Medium)),
        ("hard", Self::Fixed(Level::Hard)),
        ("quick expert", Self::QuickExpert),
    ];

    fn at_skill(level: u8) -> Self {
        Self::Adaptive(Skill::new(level, 0).unwrap())
    }

    fn choose_move(self, game: &AnyGame, rng: &mut Rng) -> Option<Cell> {
        let (seed, budget) = (rng.u64(..), Budget::steps(OPPONENT_STEPS));
        match self {
            Self::Careless if rng.f64() < CARELESS_RATE => {
                game.choose_move(Level::Easy, seed, budget)
            }
            Self::Careless => game.choose_move(Level::Medium, seed, budget),
            Self::Fixed(level) => game.choose_move(level, seed, budget),
            Self::QuickExpert => {
                game.choose_move(Level::Expert, seed, Budget::steps(STRONG_PLAYER_STEPS))
            }
            Self::Adaptive(skill) => game.choose_move_with_skill(skill, seed, budget),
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
    fn add(&mut self, result: Value) {
        match result {
            Value::Win => self.won += 1,
            Value::Loss => self.lost += 1,
            Value::Draw | Value::Unknown => self.drawn += 1,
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

/// The result of one round for `player`, who opens the odd rounds.
fn play(variant: Variant, player: Player, opponent: Player, round: u32, rng: &mut Rng) -> Value {
    let mut game = variant.start(if round.is_multiple_of(2) {
        Mark::O
    } else {
        Mark::X
    });
    loop {
        let mover = if game.turn() == Mark::X {
            player
        } else {
            opponent
        };
        match (mover.choose_move(&game, rng), game.outcome()) {
            (Some(cell), _) => game.play(cell).unwrap(),
            (None, Outcome::Win(win)) if *win.symbol() == Mark::X => return Value::Win,
            (None, Outcome::Win(_)) => return Value::Loss,
            (None, _) => return Value::Draw,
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
            skill = skill.after_round(result);
        }
    }
    let mean_level = level_sum / f64::from(tally.rounds());
    (tally, mean_level)
}

/// Prints a row for each simulated player, and tells whether every score is fair.
fn report_series(name: &str, variant: Variant) -> bool {
    println!("{name:<14} score  rounds    won  drawn   lost  level");
    let mut are_all_fair = true;
    for (player_name, player) in Player::SIMULATED {
        let (tally, level) = play_series(variant, player);
        let (percent, rounds) = (tally.percent(), tally.rounds());
        let Tally { won, drawn, lost } = tally;
        let is_fair = FAIR_PERCENT.contains(&percent);
        let verdict = if is_fair { "" } else { "  OUT OF RANGE" };
        println!(
            "  {player_name:<12} {percent:4.1}% {rounds:7} {won:6} {drawn:6} {lost:6} {level:6.1}{verdict}"
        );
        are_all_fair &= is_fair;
    }
    are_all_fair
}

/// Prints the score of each level against the one below, and of the two ends against the fixed levels.
fn report_ladder(name: &str, variant: Variant) {
    let rng = &mut Rng::with_seed(SEED);
    let mut report = |level: u8, opponent_name: &str, opponent: Player| {
        let mut tally = Tally::default();
        for round in 1..=LADDER_GAMES {
            tally.add(play(variant, Player::at_skill(level), opponent, round, rng));
        }
        println!("  {level} against {opponent_name}: {:.1}%", tally.percent());
    };
    println!("{name}");
    let (lowest, highest) = Skill::LEVELS.into_inner();
    report(lowest, "easy", Player::Fixed(Level::Easy));
    for lower in lowest..highest {
        report(lower + 1, &lower.to_string(), Player::at_skill(lower));
    }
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
