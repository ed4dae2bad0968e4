//! How each person has come along in each game: the adaptive opponent's level, and the mistakes that come back.

use std::cmp::Reverse;

use tictactoe::Variant;

use super::{
    Name, PastRound, Seat,
    progress::{Habit, Slip},
};

/// Of one person in one game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Learning {
    pub name: Name,
    pub variant: Variant,
    pub rounds: usize,
    /// The level of each round against the adaptive opponent, the oldest first.
    pub levels: Vec<u8>,
    /// Each with how often it was found, the commonest first.
    pub habits: Vec<(Habit, usize)>,
}

impl Learning {
    /// One for each person and game of `rounds`, which have the newest first. So has the result.
    pub fn of_all(rounds: &[PastRound], slips: &[Slip]) -> Vec<Self> {
        let mut all: Vec<Self> = Vec::new();
        for past in rounds {
            let (players, variant) = (past.round.players(), past.round.game().variant());
            for seat in Seat::BOTH
                .into_iter()
                .filter(|&seat| players[seat].is_human())
            {
                let name = &players[seat].name;
                let is_theirs =
                    |it: &Self| it.variant == variant && it.name.normalized() == name.normalized();
                let index = all.iter().position(is_theirs).unwrap_or_else(|| {
                    all.push(Self::new(name.clone(), variant));
                    all.len() - 1
                });
                all[index].add_earlier(past, seat, slips);
            }
        }
        all
    }

    fn new(name: Name, variant: Variant) -> Self {
        Self {
            name,
            variant,
            rounds: 0,
            levels: Vec::new(),
            habits: Vec::new(),
        }
    }

    fn add_earlier(&mut self, PastRound { id, round, .. }: &PastRound, seat: Seat, slips: &[Slip]) {
        self.rounds += 1;
        if let Some(skill) = round
            .skill()
            .filter(|_| round.players().adaptive_seat().is_some())
        {
            self.levels.insert(0, skill.level());
        }
        let is_own = |slip: &&Slip| {
            slip.round == *id && round.seat_to_move_at(slip.number.saturating_sub(1)) == seat
        };
        for slip in slips.iter().filter(is_own) {
            match self
                .habits
                .iter_mut()
                .find(|(habit, _)| *habit == slip.habit)
            {
                Some((_, count)) => *count += 1,
                None => self.habits.push((slip.habit, 1)),
            }
        }
        self.habits
            .sort_by_key(|&(habit, count)| (Reverse(count), habit));
    }
}
