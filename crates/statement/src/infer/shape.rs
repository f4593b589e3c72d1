//! A guess at the lines of an input, and the walk that holds an input to it.

/// The most single values of one case that a guess keeps track of.
pub const MOST_SCALARS: usize = 32;

pub struct Lines<'a> {
    lines: Vec<&'a [u8]>,
    pub widths: Vec<u32>,
}

/// A length, in terms of the single values of a case, by their positions.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Length {
    Fixed(usize),
    Plus(usize, i128),
    Twice(usize),
    Product(usize, usize),
}

/// What one line holds.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Row {
    Values(usize),
    List(Length),
    /// A count, and then so many values.
    Counted,
    /// Its first word says how many follow.
    Query,
}

/// One line, or so many lines.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Part {
    pub times: Option<Length>,
    pub row: Row,
}

#[derive(Debug, Clone, PartialEq)]
pub struct Shape {
    /// Whether the first line counts cases, each of which has all the parts.
    pub has_cases: bool,
    pub parts: Vec<Part>,
}

/// The single values of a case so far. Those that are no integers are `None`.
pub type Scalars = Vec<Option<i128>>;

/// The value of a word that an integer would be written as.
pub fn integer(word: &[u8]) -> Option<i128> {
    let is_plain =
        !matches!(word, [b'0', _, ..] | [b'-', b'0', ..] | [b'+', ..]) && word.len() < 30;
    str::from_utf8(word).ok().filter(|_| is_plain)?.parse().ok()
}

impl<'a> Lines<'a> {
    pub fn of(input: &'a [u8]) -> Self {
        let lines = Vec::from_iter(input.trim_ascii_end().split(|&byte| byte == b'\n'));
        let mut all = Self { lines, widths: Vec::new() };
        all.widths = (0..all.lines.len()).map(|line| all.words(line).count() as u32).collect();
        all
    }

    pub fn words(&self, line: usize) -> impl Iterator<Item = &'a [u8]> + use<'a> {
        self.lines[line].split(u8::is_ascii_whitespace).filter(|word| !word.is_empty())
    }

    pub fn first(&self, line: usize) -> Option<i128> {
        integer(self.words(line).next()?)
    }
}

impl Length {
    pub fn value(self, scalars: &Scalars) -> Option<usize> {
        let value = match self {
            Self::Fixed(length) => return Some(length),
            Self::Plus(at, more) => scalars[at]? + more,
            Self::Twice(at) => 2 * scalars[at]?,
            Self::Product(one, other) => scalars[one]?.checked_mul(scalars[other]?)?,
        };
        value.try_into().ok()
    }
}

impl Part {
    /// The line after this part, if it can start at `line`. `visit` sees each of its lines.
    pub fn walk(
        self,
        input: &Lines,
        line: usize,
        scalars: &mut Scalars,
        mut visit: impl FnMut(usize, &Scalars),
    ) -> Option<usize> {
        let end = line.checked_add(self.times.map_or(Some(1), |times| times.value(scalars))?)?;
        let mut kinds = Vec::new();
        for line in line..end {
            // An empty list at the very end has no line.
            let width = input.widths.get(line).map_or(0, |&width| width as usize);
            let fits = match self.row {
                Row::List(length) if width == 0 && self.times.is_none() => {
                    length.value(scalars) == Some(0)
                }
                _ if line >= input.widths.len() => false,
                Row::Values(count) => width == count,
                Row::List(length) => length.value(scalars) == Some(width),
                Row::Counted => input.first(line) == Some(width as i128 - 1),
                Row::Query => {
                    let kind = input.words(line).next()?;
                    kinds.extend(
                        Some((kind, width))
                            .filter(|new| !kinds.iter().any(|known: &(_, _)| known.0 == new.0)),
                    );
                    kinds.contains(&(kind, width)) && kinds.len() <= 6 && width <= 8
                }
            };
            fits.then_some(())?;
            if let (None, Row::Values(_)) = (self.times, self.row) {
                scalars.extend(input.words(line).map(integer));
            }
            (line < input.widths.len()).then(|| visit(line, scalars));
        }
        Some(end.min(input.widths.len())).filter(|_| scalars.len() <= MOST_SCALARS)
    }
}

impl Shape {
    /// Whether a length depends on this single value.
    pub fn counts_with(&self, at: usize) -> bool {
        let uses = |length| match length {
            Length::Fixed(_) => false,
            Length::Plus(one, _) | Length::Twice(one) => one == at,
            Length::Product(one, other) => one == at || other == at,
        };
        self.parts.iter().any(|part| {
            part.times.is_some_and(uses) || matches!(part.row, Row::List(length) if uses(length))
        })
    }

    /// Whether the input has this shape. `visit` sees each line, after the position of its part.
    pub fn walk(&self, input: &Lines, mut visit: impl FnMut(usize, usize, &Scalars)) -> bool {
        let cases = match self.has_cases {
            true => input
                .first(0)
                .filter(|&cases| input.widths[0] == 1 && cases < input.widths.len() as i128),
            false => Some(1),
        };
        let end = cases.and_then(|cases| {
            (0..cases).try_fold(usize::from(self.has_cases), |line, _| {
                let scalars = &mut Scalars::new();
                let mut parts = self.parts.iter().enumerate();
                parts.try_fold(line, |line, (at, part)| {
                    part.walk(input, line, scalars, |line, scalars| visit(at, line, scalars))
                })
            })
        });
        end == Some(input.widths.len())
    }
}
