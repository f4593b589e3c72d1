//! How a method refuses a position that would take it too long.

/// A position is past a method's stated limit.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[error("{quantity} is {found}, over the limit of {limit}")]
pub struct TooLarge {
    quantity: &'static str,
    found: u64,
    limit: u64,
}

impl TooLarge {
    /// Fails when `found` is over `limit`; `quantity` names what was counted.
    ///
    /// ```
    /// let refusal = solver::TooLarge::check("n", 9, 8).unwrap_err();
    /// assert_eq!(refusal.to_string(), "n is 9, over the limit of 8");
    /// ```
    pub fn check(quantity: &'static str, found: u64, limit: u64) -> Result<(), Self> {
        if found <= limit {
            return Ok(());
        }
        Err(Self { quantity, found, limit })
    }
}
