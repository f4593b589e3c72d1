//! The closed form, in O(N) time and for piles of any size. It is proved in `docs/stones.md`.

use super::tally::Tally;
use super::{Move, Position};

/// Whether the first player can force a win.
///
/// ```
/// use solver::stones::{Position, fast};
///
/// assert!(fast::first_player_wins(&Position::new(vec![u64::MAX, u64::MAX])?));
/// # Ok::<(), solver::stones::InvalidPosition>(())
/// ```
pub fn first_player_wins(position: &Position) -> bool {
    mover_wins(Tally::of(position.piles()))
}

/// A first move that wins, or `None` if every move loses.
///
/// ```
/// use solver::stones::{Move, Position, fast};
///
/// assert_eq!(fast::winning_move(&Position::new(vec![1, 1, 2])?), Some(Move::Take(2)));
/// assert_eq!(fast::winning_move(&Position::new(vec![3, 4])?), None);
/// # Ok::<(), solver::stones::InvalidPosition>(())
/// ```
pub fn winning_move(position: &Position) -> Option<Move> {
    let piles = position.piles();
    let tally = Tally::of(piles);

    // Only the kind of a pile matters to a move, so two singles and two others stand for all.
    let first_two = |single| (0..piles.len()).filter(move |&at| (piles[at] == 1) == single).take(2);
    let mut picks: Vec<usize> = first_two(true).chain(first_two(false)).collect();
    picks.sort_unstable();

    let takes = picks.iter().map(|&from| Move::Take(from));
    let merges = picks.iter().flat_map(|&first| {
        let later = picks.iter().filter(move |&&second| second > first);
        later.map(move |&second| Move::Merge(first, second))
    });
    takes.chain(merges).find(|&candidate| {
        !mover_wins(match candidate {
            Move::Take(from) => tally.replacing(&[piles[from]], u128::from(piles[from] - 1)),
            Move::Merge(first, second) => {
                let pair = [piles[first], piles[second]];
                tally.replacing(&pair, pair.map(u128::from).iter().sum())
            }
        })
    })
}

fn mover_wins(tally: Tally) -> bool {
    let (a, b) = (tally.singles(), tally.other_moves());
    if b <= 2 { a % 3 != 0 } else { a % 2 == 1 || b % 2 == 1 }
}
