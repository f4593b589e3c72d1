//! How one value is spelled.

use crate::model::Kind;

impl Kind {
    pub fn write(&self, value: i128, text: &mut Vec<u8>) {
        match self {
            Self::Number { digits: 0, .. } | Self::Length => {
                text.extend(itoa::Buffer::new().format(value).as_bytes());
            }
            Self::Number { digits, padded } => {
                text.extend(decimal(value, *digits, *padded).bytes())
            }
            Self::Letter(alphabet) => text.push(alphabet[value as usize]),
            Self::Choice(words) => text.extend(words[value as usize].as_bytes()),
        }
    }

    pub fn read(&self, token: &[u8]) -> Option<i128> {
        let position = match (self, token) {
            (Self::Number { digits, padded }, _) => return number(token, *digits, *padded),
            (Self::Letter(alphabet), [letter]) => alphabet.binary_search(letter).ok(),
            (Self::Choice(words), _) => words.iter().position(|word| word.as_bytes() == token),
            _ => None,
        };
        position.map(|position| position as i128)
    }

    /// What a message says was expected.
    pub fn description(&self) -> String {
        match self {
            Self::Number { digits: 0, .. } | Self::Length => "an integer".to_owned(),
            Self::Number { digits, padded } => {
                let how_many = if *padded { "exactly" } else { "at most" };
                let plural = if *digits == 1 { "" } else { "s" };
                format!("a number with {how_many} {digits} digit{plural} after the point")
            }
            Self::Letter(alphabet) => {
                format!("a letter of `{}`", String::from_utf8_lossy(alphabet))
            }
            Self::Choice(words) => format!("`{}`", words.join("` or `")),
        }
    }
}

pub fn decimal(value: i128, digits: u32, padded: bool) -> String {
    let all = format!("{:01$}", value.unsigned_abs(), digits as usize + 1);
    let (whole, fraction) = all.split_at(all.len() - digits as usize);
    let fraction = if padded { fraction } else { fraction.trim_end_matches('0') };
    let sign = if value < 0 { "-" } else { "" };
    let point = if fraction.is_empty() { "" } else { "." };
    format!("{sign}{whole}{point}{fraction}")
}

/// Like judges' own validators, this refuses `+1`, `01` and `-0`.
fn number(token: &[u8], digits: u32, padded: bool) -> Option<i128> {
    let unsigned = token.strip_prefix(b"-").unwrap_or(token);
    let (whole, fraction) = match unsigned.iter().position(|&byte| byte == b'.') {
        Some(point) if point + 1 < unsigned.len() => (&unsigned[..point], &unsigned[point + 1..]),
        _ => (unsigned, &[][..]),
    };
    let missing = digits.checked_sub(fraction.len().try_into().ok()?)?;
    if matches!(whole, [] | [b'0', _, ..]) || padded && missing > 0 {
        return None;
    }
    let value = whole.iter().chain(fraction).try_fold(0_u128, |value, byte| {
        value.checked_mul(10)?.checked_add(char::from(*byte).to_digit(10)?.into())
    })?;
    let value = i128::try_from(value.checked_mul(10_u128.pow(missing))?).ok()?;
    if unsigned.len() == token.len() { Some(value) } else { (value > 0).then_some(-value) }
}
