//! What sets one run apart from others.

use std::collections::BTreeSet;

/// Something that a run can show for the first time.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Feature {
    /// The input reaches the problem's bound with this index.
    Bound(usize),
    /// The program came to this place in its source, in the way that the second number stands for.
    Site(usize, u8),
    /// The output has about 2 to this power of tokens.
    Tokens(u32),
    /// The output has a token of this kind, and whether as its first.
    Token(Token, bool),
    /// The output has something that answers seldom have.
    Odd(Oddity),
}

/// A kind of token. There are only a few hundred.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Token {
    /// An integer from -1 to 9.
    Small(i8),
    /// Any other number: whether it is negative, and its length up to 20.
    Number(bool, u8),
    /// Anything else: its first byte, and its length up to 4.
    Word(u8, u8),
}

/// The usual signs of an overflow, a lost modulus or a division by zero.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Oddity {
    /// A number below -1.
    Negative,
    /// `nan` or `inf`.
    NotFinite,
}

impl Feature {
    /// The features of a program's output.
    pub fn of_output(output: &[u8]) -> BTreeSet<Self> {
        let (mut features, mut count, mut last) = (BTreeSet::new(), 0_u64, None);
        for text in output.split(u8::is_ascii_whitespace).filter(|text| !text.is_empty()) {
            let token = Self::Token(Token::of(text), count == 0);
            if last.replace(token) != Some(token) {
                features.insert(token);
            }
            features.extend(Oddity::of(text).map(Self::Odd));
            count += 1;
        }
        features.insert(Self::Tokens((count + 1).ilog2()));
        features
    }
}

impl Token {
    fn of(text: &[u8]) -> Self {
        let length = |most: usize| text.len().min(most) as u8;
        match *text {
            [b'-', b'1'] => Self::Small(-1),
            [digit @ b'0'..=b'9'] => Self::Small((digit - b'0') as i8),
            [b'0'..=b'9', ..] => Self::Number(false, length(20)),
            [b'-', b'0'..=b'9', ..] => Self::Number(true, length(20)),
            _ => Self::Word(text[0], length(4)),
        }
    }
}

impl Oddity {
    fn of(text: &[u8]) -> Option<Self> {
        match text {
            b"-1" => None,
            [b'-', b'1'..=b'9', ..] => Some(Self::Negative),
            b"nan" | b"-nan" | b"NaN" | b"inf" | b"-inf" | b"Infinity" => Some(Self::NotFinite),
            _ => None,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn outputs_differ_in_kind_and_not_in_every_value() {
        let features = |output: &str| Feature::of_output(output.as_bytes());
        assert_eq!(features("123 Yes\n"), features("987  Yup"));
        for other in ["Yes 123", "1234 Yes", "123 No", "123 Yes Yes", "-12 Yes"] {
            assert_ne!(features("123 Yes"), features(other), "{other}");
        }
        let is_odd = |output| features(output).iter().any(|it| matches!(it, Feature::Odd(_)));
        assert!(is_odd("5 -17") && is_odd("-nan") && !is_odd("-1 -0.000 - info"));
    }
}
