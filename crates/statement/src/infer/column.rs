//! What the values in one place of a shape have in common.

use super::shape::{Scalars, integer};

/// The values in one place of a line.
pub struct Column {
    pub name: String,
    pub part: usize,
    /// The first word of its kind of query.
    pub kind: Option<Vec<u8>>,
    /// Its position among the single values of a case, if it is one.
    pub scalar: Option<usize>,
    pub count: usize,
    pub least: f64,
    pub most: f64,
    /// The most digits after a point. `None` if some value is no number.
    pub decimals: Option<usize>,
    pub letters: [bool; 256],
    pub longest: usize,
    /// A bit for each single value: whether it is always this one's length, never less than this
    /// one, and always more.
    pub is_length: u32,
    pub is_limit: u32,
    pub is_above: u32,
}

impl Column {
    pub fn new(part: usize, kind: Option<Vec<u8>>, scalar: Option<usize>) -> Self {
        let (least, most, decimals) = (f64::MAX, f64::MIN, Some(0));
        Self {
            name: String::new(),
            part,
            kind,
            scalar,
            count: 0,
            least,
            most,
            decimals,
            letters: [false; 256],
            longest: 0,
            is_length: !0,
            is_limit: !0,
            is_above: !0,
        }
    }

    pub fn see(&mut self, word: &[u8], scalars: &Scalars) {
        let (whole, fraction) =
            word.split_at(word.iter().position(|&byte| byte == b'.').unwrap_or(word.len()));
        let digits = fraction.len().saturating_sub(1);
        let is_plain = fraction.is_empty()
            || (1..=18).contains(&digits) && fraction[1..].iter().all(u8::is_ascii_digit);
        let value = if whole == b"-0" && digits > 0 { Some(-1) } else { integer(whole) }
            .filter(|_| is_plain);
        self.decimals = self.decimals.zip(value).map(|(most, _)| most.max(digits));
        let (value, beyond) = (value.unwrap_or(0), f64::from(u8::from(digits > 0)));
        (self.least, self.most) = (
            self.least.min(value as f64 - if value < 0 { beyond } else { 0.0 }),
            self.most.max(value as f64 + beyond),
        );
        word.iter().for_each(|&letter| self.letters[usize::from(letter)] = true);
        (self.count, self.longest) = (self.count + 1, self.longest.max(word.len()));
        let mask = |holds: &dyn Fn(i128) -> bool| {
            let earlier = scalars.iter().take(self.scalar.unwrap_or(usize::MAX)).enumerate();
            earlier.filter(|(_, it)| it.is_some_and(holds)).fold(0, |mask, (at, _)| mask | 1 << at)
        };
        let masks =
            [mask(&|it| it == word.len() as i128), mask(&|it| it >= value), mask(&|it| it > value)];
        (self.is_length, self.is_limit, self.is_above) =
            (self.is_length & masks[0], self.is_limit & masks[1], self.is_above & masks[2]);
    }
}
