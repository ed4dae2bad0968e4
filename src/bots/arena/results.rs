//! What the games of a run add up to. Games end in any order, but are counted in the order of the schedule.
//! So quick games are not favoured, and a test stops at the same game however many are played at once.

use std::{
    collections::{BTreeMap, HashSet},
    hash::{BuildHasher, RandomState},
    mem,
    time::Duration,
};

use super::schedule::{Fixture, Schedule};
use crate::{
    bots::referee::{Forfeits, RefereedGame},
    matches::{BySeat, RoundResult, Score, Seat},
    statistics::{PairScores, Sprt, SprtVerdict},
};

/// This many pairs give a rating, however many others were repeats.
const ENOUGH_PAIRS: usize = 10;
/// After this many repeats in a row, a test can expect no more evidence.
const MAX_REPEATS_IN_A_ROW: usize = 100;

pub struct Results {
    pub pairings: Vec<PairingResult>,
    pub players: Vec<PlayerConduct>,
    /// Every game that has been counted, if they are wanted.
    pub games: Option<Vec<(Fixture, RefereedGame)>>,
    pub sprt: Option<Sprt>,
    /// The games before this number have been counted.
    next: usize,
    /// The games that have ended before an earlier one.
    waiting: BTreeMap<usize, (Fixture, RefereedGame)>,
}

/// The games between two players. Scores are the first seat's.
#[derive(Default)]
pub struct PairingResult {
    pub players: BySeat<usize>,
    /// Of all the games.
    pub score: Score,
    /// Of the pairs that repeat no earlier game, since a repeat is no new evidence.
    pub pairs: PairScores,
    pub repeated_pairs: usize,
    pub shortest_loss: Option<(Fixture, RefereedGame)>,
    repeats_in_a_row: usize,
    hasher: RandomState,
    /// The hash of each game's opener and moves.
    seen: HashSet<u64>,
    /// The round of a pair's first game, and its score unless it was a repeat.
    first_of_pair: Option<(usize, Option<f64>)>,
}

/// How one player has kept to the rules, in all of its games.
#[derive(Default)]
pub struct PlayerConduct {
    /// The first answer of each game, which includes setting the program up.
    pub first_moves: MoveTimes,
    /// The others, without those of an opening.
    pub later_moves: MoveTimes,
    pub late_moves: usize,
    pub malformed_answers: usize,
    pub forfeits: Forfeits,
}

#[derive(Clone, Copy, Default)]
pub struct MoveTimes {
    count: usize,
    total: Duration,
    longest: Duration,
}

impl Results {
    pub fn new(schedule: &Schedule, players: usize, sprt: Option<Sprt>, keeps_games: bool) -> Self {
        let pairing = |&players| PairingResult {
            players,
            ..PairingResult::default()
        };
        Self {
            pairings: schedule.pairings().iter().map(pairing).collect(),
            players: (0..players).map(|_| PlayerConduct::default()).collect(),
            games: keeps_games.then(Vec::new),
            sprt,
            next: 0,
            waiting: BTreeMap::new(),
        }
    }

    pub fn add(&mut self, fixture: Fixture, finished: RefereedGame) {
        if fixture.number >= self.next {
            self.waiting.insert(fixture.number, (fixture, finished));
        }
        while !self.is_test_over()
            && let Some((fixture, finished)) = self.waiting.remove(&self.next)
        {
            self.count(fixture, finished);
            self.next += 1;
        }
    }

    /// Counts the games that still wait for an earlier one, as they do after Ctrl-C.
    pub fn close(&mut self) {
        for (fixture, finished) in mem::take(&mut self.waiting).into_values() {
            if !self.is_test_over() {
                self.count(fixture, finished);
            }
        }
    }

    /// The numbers of the games that have not ended, without end.
    pub fn missing(&self) -> impl Iterator<Item = usize> + use<> {
        let ended: HashSet<usize> = self.waiting.keys().copied().collect();
        (self.next..).filter(move |number| !ended.contains(number))
    }

    pub fn played(&self) -> usize {
        self.pairings.iter().map(PairingResult::played).sum()
    }

    /// Against all the others, with `player` in the first seat.
    pub fn score_of(&self, player: usize) -> Score {
        let mut total = Score::default();
        for (seat, pairing) in self.pairings_of(player) {
            total.wins[Seat::First] += pairing.score.wins[seat];
            total.wins[Seat::Second] += pairing.score.wins[seat.other()];
            total.draws += pairing.score.draws;
        }
        total
    }

    /// Each comes with the seat that `player` has in it.
    pub fn pairings_of(&self, player: usize) -> impl Iterator<Item = (Seat, &PairingResult)> {
        let seats = self
            .pairings
            .iter()
            .flat_map(|it| Seat::BOTH.map(|seat| (seat, it)));
        seats.filter(move |(seat, pairing)| pairing.players[*seat] == player)
    }

    pub fn verdict(&self) -> Option<SprtVerdict> {
        self.sprt?.verdict(self.pairings[0].pairs)
    }

    /// Whether there is a test, and more games would not change its verdict.
    pub fn is_test_over(&self) -> bool {
        let is_stuck = self.pairings[0].repeats_in_a_row >= MAX_REPEATS_IN_A_ROW;
        self.verdict().is_some() || self.sprt.is_some() && is_stuck
    }

    fn count(&mut self, fixture: Fixture, finished: RefereedGame) {
        self.pairings[fixture.pairing].add(fixture, &finished);
        for seat in Seat::BOTH {
            self.players[fixture.players[seat]].add(seat, &finished);
        }
        if let Some(games) = &mut self.games {
            games.push((fixture, finished));
        }
    }
}

impl PairingResult {
    pub fn played(&self) -> usize {
        let Score { wins, draws } = self.score;
        (wins[Seat::First] + wins[Seat::Second] + draws) as usize
    }

    pub fn distinct_games(&self) -> usize {
        self.seen.len()
    }

    /// One pair shows no variance. A few among many repeats show only that the players hardly vary.
    pub fn has_enough_pairs(&self) -> bool {
        let count = self.pairs.count();
        count >= ENOUGH_PAIRS || count >= 2 && count > self.repeated_pairs
    }

    fn add(&mut self, fixture: Fixture, finished: &RefereedGame) {
        let result = finished.result();
        self.score = self.score.with(result);
        let is_shortest = (self.shortest_loss.as_ref())
            .is_none_or(|(_, loss)| finished.rank_as_loss() < loss.rank_as_loss());
        if result == RoundResult::Won(Seat::Second) && is_shortest {
            self.shortest_loss = Some((fixture, finished.clone()));
        }

        let hash = (self.hasher).hash_one((
            finished.opener.number(),
            finished.swap2,
            finished.game.moves(),
        ));
        let score = self.seen.insert(hash).then_some(match result {
            RoundResult::Won(Seat::First) => 1.0,
            RoundResult::Drawn => 0.5,
            RoundResult::Won(Seat::Second) => 0.0,
        });
        match self.first_of_pair.take() {
            Some((round, first)) if round == fixture.round => self.add_pair(first.zip(score)),
            _ => self.first_of_pair = Some((fixture.round, score)),
        }
    }

    /// `None` is a pair with a repeated game. Its other game goes too, or one side would count more often.
    fn add_pair(&mut self, scores: Option<(f64, f64)>) {
        if let Some((first, second)) = scores {
            self.pairs.add(first.midpoint(second));
            self.repeats_in_a_row = 0;
        } else {
            self.repeated_pairs += 1;
            self.repeats_in_a_row += 1;
        }
    }
}

impl PlayerConduct {
    fn add(&mut self, seat: Seat, finished: &RefereedGame) {
        let own = finished
            .answers
            .iter()
            .enumerate()
            .filter(|(_, (actor, _))| *actor == seat);
        let mut is_first = true;
        for (ply, (_, answer)) in own {
            let Some(time) = answer.time else { continue };
            if mem::take(&mut is_first) {
                self.first_moves.add(time);
            } else if ply >= finished.opening_length {
                self.later_moves.add(time);
            }
            self.late_moves += usize::from(answer.is_late);
            self.malformed_answers += usize::from(answer.is_malformed);
        }
        if finished
            .offender()
            .is_some_and(|(offender, _)| offender == seat)
        {
            self.forfeits.add(finished);
        }
    }
}

impl MoveTimes {
    /// `None` if there was no move.
    pub fn mean_and_longest(self) -> Option<[Duration; 2]> {
        (self.count > 0).then(|| [self.total.div_f64(self.count as f64), self.longest])
    }

    fn add(&mut self, time: Duration) {
        self.count += 1;
        self.total = self.total.saturating_add(time);
        self.longest = self.longest.max(time);
    }
}
