//! Pebble: take a pebble from either end; whoever first holds `reds_to_lose` reds loses.

/// Whether the player to move can force a win. In `row`, `true` is a red pebble.
///
/// A game starts with both hands empty:
///
/// ```
/// assert!(brute::pebble::mover_wins(&[true, false], 1, 0, 0));
/// assert!(!brute::pebble::mover_wins(&[true, true], 1, 0, 0));
/// ```
pub fn mover_wins(row: &[bool], reds_to_lose: usize, mover_reds: usize, other_reds: usize) -> bool {
    if other_reds >= reds_to_lose {
        return true;
    }
    let wins_by_taking = |(&red, rest): (&bool, &[bool])| {
        let reds = mover_reds + usize::from(red);
        !mover_wins(rest, reds_to_lose, other_reds, reds)
    };
    row.split_first().is_some_and(wins_by_taking) || row.split_last().is_some_and(wins_by_taking)
}
