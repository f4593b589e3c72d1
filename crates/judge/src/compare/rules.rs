//! Says when two tokens count as the same.

use std::fmt;

use bstr::ByteSlice;

/// How tokens are compared. By default they must be the same, whatever the blanks between them.
#[derive(Debug, Default, Clone, Copy, PartialEq)]
pub struct Rules {
    /// Takes `Yes` for `YES`. It applies to ASCII letters only.
    pub ignore_case: bool,
    /// Numbers may differ by this much, absolutely or relatively, unless both are written as
    /// integers. It replaces the tolerances of a package.
    pub tolerance: Option<f64>,
    /// A Kattis package's absolute tolerance, which applies to integers too.
    pub absolute_tolerance: Option<f64>,
    /// A Kattis package's relative tolerance, which applies to integers too.
    pub relative_tolerance: Option<f64>,
    /// The blanks around the tokens must be the same too.
    pub exact_blanks: bool,
}

impl Rules {
    pub(super) fn accept(&self, expected: &[u8], found: &[u8]) -> bool {
        expected == found
            || self.ignore_case && expected.eq_ignore_ascii_case(found)
            || self.is_close(expected, found) == Some(true)
    }

    /// `None` where no tolerance applies.
    fn is_close(&self, expected_text: &[u8], found_text: &[u8]) -> Option<bool> {
        let absolute = self.tolerance.or(self.absolute_tolerance);
        let relative = self.tolerance.or(self.relative_tolerance);
        absolute.or(relative)?;
        let (expected, found) = (number(expected_text)?, number(found_text)?);

        // A count or an index must be exact, however large. A real number may print as `-0`.
        let is_integer = |text: &[u8]| text.find_byteset(".eE").is_none();
        if self.tolerance.is_some() && is_integer(expected_text) && is_integer(found_text) {
            return Some(expected == 0.0 && found == 0.0);
        }
        let allowed = absolute.unwrap_or(0.0).max(relative.unwrap_or(0.0) * expected.abs());
        // Decimals are rounded when read, which must not push an error on the limit over it.
        let rounding = 2.0 * f64::EPSILON * expected.abs().max(found.abs());
        Some((expected - found).abs() <= allowed + rounding)
    }
}

/// A phrase such as `tokens in upper or lower case, absolute error 1e-6`.
impl fmt::Display for Rules {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(if self.exact_blanks { "tokens and blanks" } else { "tokens" })?;
        f.write_str(if self.ignore_case {
            " in upper or lower case"
        } else {
            " in the same case"
        })?;
        let kinds = [("absolute", self.absolute_tolerance), ("relative", self.relative_tolerance)];
        kinds.into_iter().try_for_each(|(kind, own)| match self.tolerance.or(own) {
            Some(error) => write!(f, ", {kind} error {error:e}"),
            None => Ok(()),
        })
    }
}

fn number(token: &[u8]) -> Option<f64> {
    token.to_str().ok()?.parse().ok().filter(|number: &f64| number.is_finite())
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn accepts(rules: Rules) -> impl Fn((&str, &str)) -> bool {
        move |(expected, found)| rules.accept(expected.as_bytes(), found.as_bytes())
    }

    #[test]
    fn tolerance_is_absolute_or_relative_and_only_for_real_numbers() {
        let accepts = accepts(Rules { tolerance: Some(1e-6), ..Rules::default() });
        let close = [("0.0", "1e-7"), ("1e9", "1000000500"), ("2", "2.0000001"), ("0", "-0")];
        let far = [("0.0", "2e-6"), ("1e9", "1000002000"), ("10000000", "10000001"), ("a", "A")];
        let not_numbers = [("1.0", "NaN"), ("1.0", "inf"), ("inf", "infinity"), ("1e999", "1.0")];
        assert_eq!(close.map(&accepts), [true; 4]);
        assert_eq!(far.map(&accepts), [false; 4]);
        assert_eq!(not_numbers.map(&accepts), [false; 4]);
        assert!(accepts(("0.123456", "0.123457")));
    }

    #[test]
    fn a_package_s_tolerances_stand_apart_and_cover_integers() {
        let pairs = [("0", "0.4"), ("100", "140"), ("100", "151"), ("100", "100.4")];
        let absolute = Rules { absolute_tolerance: Some(0.5), ..Rules::default() };
        let relative = Rules { relative_tolerance: Some(0.5), ..Rules::default() };
        let replaced = Rules { tolerance: Some(1e-9), ..relative };
        assert_eq!(pairs.map(accepts(absolute)), [true, false, false, true]);
        assert_eq!(pairs.map(accepts(relative)), [false, true, false, true]);
        assert_eq!(pairs.map(accepts(replaced)), [false; 4]);
    }

    #[test]
    fn only_the_case_of_ascii_letters_is_ignored() {
        let accepts = accepts(Rules { ignore_case: true, ..Rules::default() });
        assert_eq!([("YES", "yEs"), ("YES", "YE"), ("É", "é")].map(accepts), [true, false, false]);
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn an_error_of_exactly_the_tolerance_passes_and_a_little_more_fails(
            millionths in 0..999_999_u32,
        ) {
            let accepts = accepts(Rules { tolerance: Some(1e-6), ..Rules::default() });
            let [low, high] = [millionths, millionths + 1].map(|digits| format!("0.{digits:06}"));
            let higher = format!("{high}000001");
            prop_assert!(accepts((&low, &high)) && accepts((&high, &low)));
            prop_assert!(!accepts((&low, &higher)));
        }
    }
}
