//! Learns how far a program can go in each variable, from the times of its runs.
//!
//! Each remembered run is a *foothold*. An input that is nowhere larger than a foothold should take
//! no longer. Beyond it, the time grows as a power of each variable that is larger. The powers start
//! at 0, so everything is tried until something is slow, and they follow the errors from then on.
//! A run that was slow is a *wall*: an input that is nowhere smaller should take no less.

use std::time::Duration;

/// Work below this many seconds cannot be told from noise.
const LEAST_WORK: f32 = 1e-4;
/// Work below this is never a surprise to learn from.
const NOTICEABLE_WORK: f32 = 1e-2;
/// A run that gave no answer is taken to need this many times what it had.
const SHORTFALL: f32 = 4.0;
/// A crash says that the input may be too much, but trying again costs little.
const WORK_OF_A_CRASH: f32 = 4e-2;
/// So many footholds are remembered, and as many walls.
const MOST_MARKS: usize = 64;
/// Even a search through all permutations of twelve things grows more slowly than this.
const GREATEST_POWER: f32 = 32.0;
/// One quick run takes at most this share off a power.
const MOST_RELIEF: f32 = 0.1;
/// The floor is the least time of up to twice this many recent runs. It rises if they turn cold.
const WINDOW: u32 = 32;
/// So many of the first runs show how long a start can take.
const FIRST_RUNS: u32 = 8;

/// How long one run took.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Timing {
    /// It finished in this CPU time.
    Took(Duration),
    /// The same in a new process, where most runs are warm. That teaches nothing about those.
    TookCold(Duration),
    /// It had this much, and that gave no result.
    GaveUp(Duration),
    /// It crashed.
    Crashed,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Reach {
    footholds: Vec<Mark>,
    walls: Vec<Mark>,
    powers: Vec<f32>,
    /// The least time in the last window and in this one. *Work* is what a run takes on top of that.
    floors: [Option<Duration>; 2],
    start_up: Duration,
    finished: u32,
    has_given_up: bool,
}

/// One run. All its numbers are binary logarithms, so that powers become factors.
#[derive(Debug, Clone)]
struct Mark {
    heights: Vec<f32>,
    work: f32,
}

impl Mark {
    /// How much larger `heights` are in each variable.
    fn stretch<'a>(&'a self, heights: &'a [f32]) -> impl Iterator<Item = f32> + Clone {
        heights.iter().zip(&self.heights).map(|(theirs, own)| (theirs - own).max(0.0))
    }

    fn covers(&self, heights: &[f32]) -> bool {
        self.stretch(heights).all(|stretch| stretch == 0.0)
    }

    fn lies_under(&self, heights: &[f32]) -> bool {
        self.heights.iter().zip(heights).all(|(own, theirs)| own <= theirs)
    }

    fn predict(&self, heights: &[f32], powers: &[f32]) -> f32 {
        self.work + self.stretch(heights).zip(powers).map(|(by, power)| by * power).sum::<f32>()
    }
}

pub(crate) fn height(level: u128) -> f32 {
    (level as f32 + 1.0).log2()
}

pub(crate) fn heights(levels: &[u128]) -> Vec<f32> {
    levels.iter().copied().map(height).collect()
}

impl Reach {
    pub(crate) fn floor(&self) -> Duration {
        self.floors.into_iter().flatten().min().unwrap_or_default()
    }

    /// The longest of the first runs, which include the start of a launcher.
    pub(crate) fn start_up(&self) -> Duration {
        self.start_up
    }

    /// Whether an input of these `heights` is not worth a try with this much `time`. Until some run has
    /// been stopped, all are: a slow moment of the machine must not keep any input from being judged.
    pub(crate) fn rules_out(&self, heights: &[f32], time: Duration) -> bool {
        self.has_given_up && self.work(heights) > time
    }

    /// The work that an input of these `heights` is expected to take.
    pub(crate) fn work(&self, heights: &[f32]) -> Duration {
        let walls = self.walls.iter().filter(|wall| wall.lies_under(heights)).map(|wall| wall.work);
        let work = walls.chain(self.nearest(heights).map(|(_, work)| work)).reduce(f32::max);
        Duration::from_secs_f32(work.map_or(0.0, f32::exp2).min(1e6))
    }

    /// A search that `is_repeatable` must not follow a clock, so to it all finished runs are alike.
    pub(crate) fn learn(&mut self, heights: Vec<f32>, timing: Timing, is_repeatable: bool) {
        self.powers.resize(heights.len(), 0.0);
        let is_covered = self.footholds.iter().any(|foothold| foothold.covers(&heights));
        let mark = |seconds: f32| Mark { heights, work: seconds.max(LEAST_WORK).log2() };
        match timing {
            Timing::TookCold(_) => {}
            Timing::Crashed if is_covered => {}
            Timing::Crashed => self.expect_at_least(&mark(WORK_OF_A_CRASH)),
            Timing::GaveUp(time) => {
                self.has_given_up = true;
                self.learn_slow(mark(time.as_secs_f32() * SHORTFALL), is_covered);
            }
            Timing::Took(time) => {
                let is_starting = self.finished < FIRST_RUNS;
                self.count(time);
                let floor = self.floor().as_secs_f32();
                let seconds = (time.as_secs_f32() - floor).max(floor / 8.0);
                let run = mark(if is_repeatable { NOTICEABLE_WORK } else { seconds });
                let is_noticeable =
                    seconds > NOTICEABLE_WORK.max(floor) && !is_starting && !is_repeatable;
                match self
                    .nearest(&run.heights)
                    .map(|(foothold, work)| (foothold.clone(), run.work - work))
                {
                    Some((_, 1.0..)) if is_noticeable => self.learn_slow(run.clone(), is_covered),
                    Some((foothold, error @ ..-1.0)) => {
                        self.correct(&foothold, &run.heights, error / 2.0)
                    }
                    _ => {}
                }
                self.remember(run);
            }
        }
    }

    fn count(&mut self, time: Duration) {
        if self.finished < FIRST_RUNS {
            self.start_up = self.start_up.max(time);
        }
        self.finished += 1;
        let [last, this] = self.floors;
        let least = Some(this.map_or(time, |least| least.min(time)));
        self.floors =
            if self.finished.is_multiple_of(WINDOW) { [least, None] } else { [last, least] };
    }

    /// A slow `run` that `is_covered` by a foothold may have been bad luck, so it is no wall yet.
    fn learn_slow(&mut self, run: Mark, is_covered: bool) {
        self.expect_at_least(&run);
        if !is_covered {
            self.walls.retain(|wall| !(run.lies_under(&wall.heights) && wall.work <= run.work));
            self.walls.push(run);
            self.walls.drain(..self.walls.len().saturating_sub(MOST_MARKS));
        }
    }

    /// The foothold that promises the least work, and that work.
    fn nearest(&self, heights: &[f32]) -> Option<(&Mark, f32)> {
        let predictions = self.footholds.iter().map(|it| (it, it.predict(heights, &self.powers)));
        predictions.min_by(|one, other| one.1.total_cmp(&other.1))
    }

    fn expect_at_least(&mut self, run: &Mark) {
        let (heights, work) = (&run.heights[..], run.work);
        // No power explains an input that was about as large and far quicker. That was luck, so the
        // way up starts again from lower down, in the variables that are known to matter.
        let greatest = self.powers.iter().copied().fold(0.0, f32::max);
        for foothold in self.footholds.iter_mut().filter(|it| it.work < work - 1.0) {
            if foothold.stretch(heights).sum::<f32>() * GREATEST_POWER < work - foothold.work {
                for ((own, height), power) in
                    foothold.heights.iter_mut().zip(heights).zip(&self.powers)
                {
                    *own = if 2.0 * power >= greatest { own.min(height * 0.75) } else { *own };
                }
            }
        }
        while let Some((foothold, expected)) = self.nearest(heights).map(|it| (it.0.clone(), it.1))
        {
            let before = self.powers.clone();
            self.correct(&foothold, heights, (work - expected).max(0.0));
            if expected > work - 1.0 || self.powers == before {
                break;
            }
        }
    }

    /// Changes the powers so that what `foothold` predicts for `heights` moves by `error`. The
    /// variables that are clearly larger share that, however many doublings each has grown by. One
    /// that has been as large before takes little of the blame.
    fn correct(&mut self, foothold: &Mark, heights: &[f32], error: f32) {
        let blame = |(at, by): (usize, f32)| {
            let is_cleared =
                error > 0.0 && self.footholds.iter().any(|it| it.heights[at] + 1.0 >= heights[at]);
            by * by / (1.0 + by * by)
                * if is_cleared { 0.02 + self.powers[at].min(1.0) } else { 1.0 }
        };
        let blames = Vec::from_iter(foothold.stretch(heights).enumerate().map(blame));
        let all: f32 = blames.iter().sum();
        for ((by, blame), power) in foothold.stretch(heights).zip(blames).zip(&mut self.powers) {
            if by > 0.0 {
                *power = (*power + error * blame / all / by)
                    .clamp(*power * (1.0 - MOST_RELIEF), GREATEST_POWER);
            }
        }
    }

    fn remember(&mut self, run: Mark) {
        self.walls.retain(|wall| !(wall.lies_under(&run.heights) && run.work < wall.work - 1.0));
        let outdoes =
            |one: &Mark, other: &Mark| one.covers(&other.heights) && one.work <= other.work + 1.0;
        if !self.footholds.iter().any(|known| outdoes(known, &run)) {
            self.footholds.retain(|old| !outdoes(&run, old));
            self.footholds.push(run);
        }
        if self.footholds.len() > MOST_MARKS {
            // The one that the others predict best is missed least.
            let loss = |at: usize| {
                let (own, others) = (&self.footholds[at], self.footholds.iter().enumerate());
                let others = others.filter(|(other, _)| *other != at);
                let predictions = others.map(|(_, it)| it.predict(&own.heights, &self.powers));
                predictions.fold(f32::MAX, f32::min) - own.work
            };
            let losses = (0..self.footholds.len()).map(|at| (loss(at), at));
            let least = losses.min_by(|one, other| one.0.total_cmp(&other.0));
            self.footholds.swap_remove(least.map_or(0, |(_, at)| at));
        }
    }
}

#[cfg(test)]
mod tests {
    use rand::RngExt;

    use super::*;
    use crate::seed::{Seed, log_uniform};

    const LIMIT: Duration = Duration::from_millis(500);

    /// Asks about tiny inputs, about each variable alone, and then about random inputs that look affordable.
    /// Gives how often it was not.
    fn trained(seconds: impl Fn([u128; 3]) -> f64) -> (Reach, u32) {
        let (mut reach, mut timeouts, rng) = (Reach::default(), 0, &mut Seed(1).rng(0));
        for run in 0..3000 {
            let most = if run < 20 { [3; 3] } else { [100_000, 100_000, 1 << 60] };
            let levels = most.map(|most| u128::from(log_uniform(rng, most)));
            let levels = if let 20..23 = run {
                [0, 1, 2].map(|at| if at == run - 20 { most[at].into() } else { 2 })
            } else {
                levels
            };
            if run < 23 || reach.work(&heights(&levels)) < LIMIT / 2 {
                let time = seconds(levels) * rng.random_range(0.8..1.25) + 1e-3;
                let timing = match Duration::from_secs_f64(time.min(1e3)) {
                    time if time < LIMIT => Timing::Took(time),
                    _ => Timing::GaveUp(LIMIT),
                };
                timeouts += u32::from(timing == Timing::GaveUp(LIMIT));
                reach.learn(heights(&levels), timing, false);
            }
        }
        (reach, timeouts)
    }

    #[test]
    fn one_variable_may_be_huge_while_another_is_small() {
        let (reach, timeouts) = trained(|[n, q, _]| (n * q) as f64 * 1e-7);
        let is_affordable = |levels: [u128; 3]| reach.work(&heights(&levels)) < LIMIT;
        assert!(is_affordable([100_000, 3, 1 << 60]) && is_affordable([3, 100_000, 1 << 60]));
        assert!(!is_affordable([30_000, 30_000, 1]) && timeouts < 30, "{timeouts} timeouts");
    }

    #[test]
    fn an_exponential_time_is_blamed_on_its_own_variable() {
        let (reach, timeouts) = trained(|[n, ..]| (n.min(99) as f64).exp2() * 1e-5);
        let is_affordable = |levels: [u128; 3]| reach.work(&heights(&levels)) < LIMIT;
        assert!(is_affordable([10, 100_000, 1 << 60]) && !is_affordable([25, 1, 1]));
        assert!(timeouts < 30, "{timeouts} timeouts");
    }
}
