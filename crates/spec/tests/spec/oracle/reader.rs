//! Reads one constraint about `n k` and `a[n]` as a person would, straight from its characters.

use super::Candidate;

/// Whether the line holds for every `i` and `j`, or `None` if it makes no sense.
pub fn holds(line: &str, candidate: &Candidate, rounds_down: bool) -> Option<bool> {
    let line = line.strip_prefix("- ").unwrap_or(line);
    let indices = (1..=candidate.n).flat_map(|i| (1..=candidate.n).map(move |j| (i, j)));
    let mut readers = indices.map(|(i, j)| Reader { rest: line, candidate, i, j, rounds_down });
    readers.try_fold(true, |all, mut reader| Some(reader.chain()? && all))
}

/// What has no value, such as a missing element, is NaN, and no comparison with it holds.
#[derive(Clone, Copy)]
struct Reader<'a> {
    rest: &'a str,
    candidate: &'a Candidate,
    i: i64,
    j: i64,
    rounds_down: bool,
}

impl Reader<'_> {
    fn take<'s>(&mut self, signs: &[&'s str]) -> Option<&'s str> {
        let rest = self.rest.trim_start();
        let sign = signs.iter().find(|sign| rest.starts_with(**sign))?;
        self.rest = &rest[sign.len()..];
        Some(sign)
    }

    fn chain(&mut self) -> Option<bool> {
        let (mut left, mut all) = (self.sum()?, None);
        while let Some(sign) = self.take(&["<=", ">=", "!=", "==", "<", ">", "="]) {
            let right = self.sum()?;
            let holds = left < right && (sign.contains('<') || sign == "!=")
                || left > right && (sign.contains('>') || sign == "!=")
                || left == right && sign.contains('=') && sign != "!=";
            (left, all) = (right, Some(holds && all.unwrap_or(true)));
        }
        all.filter(|_| self.rest.trim().is_empty())
    }

    fn sum(&mut self) -> Option<f64> {
        let mut value = self.product()?;
        while let Some(sign) = self.take(&["+", "-"]) {
            value += self.product()? * if sign == "+" { 1.0 } else { -1.0 };
        }
        Some(value)
    }

    fn product(&mut self) -> Option<f64> {
        let mut value = self.power()?;
        loop {
            let is_implied = self.rest.starts_with(|c: char| c == '(' || c.is_alphabetic());
            let Some(sign) = self.take(&["*", "/", "%"]).or(is_implied.then_some("*")) else {
                return Some(value);
            };
            value = match (sign, self.power()?) {
                ("*", factor) => value * factor,
                (_, 0.0) => f64::NAN,
                ("/", divisor) if self.rounds_down => (value / divisor).floor(),
                ("/", divisor) => value / divisor,
                (_, divisor) => value.rem_euclid(divisor),
            };
        }
    }

    fn power(&mut self) -> Option<f64> {
        if self.take(&["-"]).is_some() {
            return Some(-self.power()?);
        }
        let base = self.atom()?;
        let Some(_) = self.take(&["^", "**"]) else { return Some(base) };
        let exponent = self.power()?;
        Some(if exponent >= 0.0 && !base.is_nan() { base.powf(exponent) } else { f64::NAN })
    }

    fn until(&mut self, end: &str) -> Option<f64> {
        let value = self.sum()?;
        self.take(&[end]).map(|_| value)
    }

    fn element(&self, index: f64) -> f64 {
        let mut elements = self.candidate.a.iter().zip(1..);
        elements.find(|&(_, at)| f64::from(at) == index).map_or(f64::NAN, |(&a, _)| a as f64)
    }

    fn atom(&mut self) -> Option<f64> {
        let starts = ["(", "|", "sum(", "max(", "min(", "a[", "a_", "a", "n", "k", "i", "j"];
        Some(match self.take(&starts) {
            Some("(") => self.until(")")?,
            Some("|") => self.until("|")?.abs(),
            Some("a[") => self.until("]").map(|index| self.element(index))?,
            Some("a_") => self.atom().map(|index| self.element(index))?,
            Some("a") => self.element(self.i as f64),
            Some("n") => self.candidate.n as f64,
            Some("k") => self.candidate.k as f64,
            Some("i") => self.i as f64,
            Some("j") => self.j as f64,
            Some(function) => {
                let each = (1..=self.candidate.n).map(|i| Self { i, j: i, ..*self }.until(")"));
                let values = Option::<Vec<_>>::from_iter(each)?;
                self.until(")");
                match function {
                    _ if function == "sum(" || values.iter().any(|v| v.is_nan()) => {
                        values.iter().sum()
                    }
                    "max(" => values.into_iter().reduce(f64::max)?,
                    _ => values.into_iter().reduce(f64::min)?,
                }
            }
            None => {
                let text = self.rest.trim_start();
                self.rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.');
                text[..text.len() - self.rest.len()].parse().ok()?
            }
        })
    }
}
