//! How long a move may take, from `--time` and the manager's three limits.

use std::time::Duration;

/// For a move, if neither `--time` nor the manager sets a limit.
const DEFAULT_TIME: Duration = Duration::from_secs(1);
/// A move takes at most one part in so many of the game's remaining time, which therefore never runs out.
const MOVES_TO_PLAN_FOR: u32 = 20;

#[derive(Default)]
pub struct GameClock {
    /// `--time`.
    own_limit: Option<Duration>,
    /// `timeout_turn`.
    turn_limit: Option<Duration>,
    /// `timeout_match`, in which zero means no limit.
    game_limit: Option<Duration>,
    /// The latest `time_left`.
    reported_left: Option<Duration>,
    /// What the moves have taken since that report, or else since the game began.
    used: Duration,
}

impl GameClock {
    pub fn new(own_limit: Option<Duration>) -> Self {
        Self {
            own_limit,
            ..Self::default()
        }
    }

    pub fn set_turn_limit(&mut self, limit: Duration) {
        self.turn_limit = Some(limit);
    }

    pub fn set_game_limit(&mut self, limit: Duration) {
        self.game_limit = Some(limit);
    }

    pub fn set_time_left(&mut self, left: Duration) {
        self.reported_left = Some(left);
        self.used = Duration::ZERO;
    }

    /// A report may come just before `START`. If a move has followed it, it was about the last game.
    pub fn start_game(&mut self) {
        if !self.used.is_zero() {
            self.reported_left = None;
        }
        self.used = Duration::ZERO;
    }

    pub fn charge(&mut self, time: Duration) {
        self.used += time;
    }

    /// The shortest of the limits.
    pub fn move_limit(&self) -> Duration {
        let limits = [self.own_limit, self.turn_limit].into_iter().flatten();
        let for_a_move = limits.min().unwrap_or(DEFAULT_TIME);
        self.time_left()
            .map_or(for_a_move, |left| for_a_move.min(left / MOVES_TO_PLAN_FOR))
    }

    fn time_left(&self) -> Option<Duration> {
        if self.game_limit == Some(Duration::ZERO) {
            return None;
        }
        let left = self.reported_left.or(self.game_limit)?;
        Some(left.saturating_sub(self.used))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const fn ms(count: u64) -> Duration {
        Duration::from_millis(count)
    }

    #[test]
    fn the_shortest_limit_counts() {
        assert_eq!(GameClock::new(None).move_limit(), ms(1000));
        assert_eq!(GameClock::new(Some(ms(3000))).move_limit(), ms(3000));
        for (own, turn, limit) in [
            (None, 5000, 5000),
            (Some(200), 5000, 200),
            (Some(200), 50, 50),
            (Some(200), 0, 0),
        ] {
            let mut clock = GameClock::new(own.map(ms));
            clock.set_turn_limit(ms(turn));
            assert_eq!(clock.move_limit(), ms(limit));
        }
    }

    #[test]
    fn a_move_gets_a_share_of_what_is_left_of_the_game() {
        let mut clock = GameClock::new(None);
        clock.set_game_limit(ms(4000));
        assert_eq!(clock.move_limit(), ms(200));
        clock.charge(ms(2000));
        assert_eq!(clock.move_limit(), ms(100));
        clock.set_time_left(ms(1000));
        assert_eq!(clock.move_limit(), ms(50));
        clock.charge(ms(1500));
        assert_eq!(clock.move_limit(), ms(0));
        clock.start_game();
        assert_eq!(clock.move_limit(), ms(200));
    }

    #[test]
    fn a_report_before_the_start_counts_unless_the_game_has_no_limit() {
        let mut clock = GameClock::new(None);
        clock.set_time_left(ms(400));
        clock.start_game();
        assert_eq!(clock.move_limit(), ms(20));
        clock.set_game_limit(ms(0));
        assert_eq!(clock.move_limit(), ms(1000));
    }
}
