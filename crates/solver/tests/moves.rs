//! After each move that `fast` names, `brute` says that the opponent loses.

use solver::pebble::{self, Colour, End};
use solver::stones::{self, Move};

#[test]
fn the_pebble_winner_never_lets_go_on_any_row_up_to_13() {
    let mut games = 0;
    for (length, bits) in (2..=13).flat_map(|n| (0..1_u32 << n).map(move |bits| (n, bits))) {
        let reds: Vec<bool> = (0..length).map(|index| bits >> index & 1 == 1).collect();
        let row: Vec<_> =
            reds.iter().map(|&red| if red { Colour::Red } else { Colour::Blue }).collect();
        for position in (1..).map_while(|k| pebble::Position::new(row.clone(), k).ok()) {
            let k = position.reds_to_lose();
            let game: Vec<End> = pebble::fast::best_play(&position).unwrap().collect();
            let mut mover_wins = brute::pebble::mover_wins(&reds, k, 0, 0);
            assert_eq!(pebble::fast::winning_move(&position), Ok(mover_wins.then_some(game[0])));

            let (mut rest, mut mover, mut other) = (&reds[..], 0, 0);
            for end in game {
                assert!(other < k, "play went on after the end of {position}");
                let red = match end {
                    End::Left => rest.split_off_first(),
                    End::Right => rest.split_off_last(),
                };
                (mover, other) = (other, mover + usize::from(*red.unwrap()));
                mover_wins = !mover_wins;
                assert_eq!(
                    brute::pebble::mover_wins(rest, k, mover, other),
                    mover_wins,
                    "{position}"
                );
            }
            assert_eq!(other, k, "play stopped before the end of {position}");
            games += 1;
        }
    }
    assert_eq!(games, 13 * (1 << 12) - 1);
}

#[test]
fn the_stones_move_wins_in_every_order_of_up_to_17_stones() {
    let mut search = brute::stones::Search::default();
    // After a leading 1, each bit either starts a pile or adds a stone to the last.
    for code in 1..1_u32 << 17 {
        let mut piles = vec![1];
        for bit in 0..code.ilog2() {
            match piles.last_mut() {
                Some(last) if code >> bit & 1 == 0 => *last += 1,
                _ => piles.push(1),
            }
        }
        let position = stones::Position::new(piles.clone()).unwrap();
        let named = stones::fast::winning_move(&position);
        assert_eq!(named.is_some(), search.mover_wins(&piles), "{position:?}");
        match named {
            None => continue,
            Some(Move::Take(from)) => piles[from] -= 1,
            Some(Move::Merge(first, second)) => piles[first] += piles.remove(second),
        }
        assert!(!search.mover_wins(&piles), "{named:?} in {position:?}");
    }
}

#[test]
fn the_stones_move_needs_no_sum_to_fit_in_64_bits() {
    let position = stones::Position::new(vec![u64::MAX, 1, u64::MAX]).unwrap();
    assert_eq!(stones::fast::winning_move(&position), Some(Move::Merge(0, 1)));
}
