//! Every way to pile up some stones.

/// Each set of piles once, in ascending order, from all singles to one pile.
pub fn partitions(stones: u64) -> impl Iterator<Item = Vec<u64>> {
    std::iter::successors(Some(vec![1; stones as usize]), |piles| {
        // The last pile but one grows by a stone, and the rest is dealt out as evenly as it can be.
        let (front, &[smallest, last]) = piles.split_last_chunk()?;
        let (smallest, mut rest) = (smallest + 1, smallest + last);
        let mut next = front.to_vec();
        while rest >= 2 * smallest {
            next.push(smallest);
            rest -= smallest;
        }
        next.push(rest);
        Some(next)
    })
}

/// Each list of cases, each a list of piles in any order.
pub fn inputs(stones: u64) -> impl Iterator<Item = Vec<Vec<u64>>> {
    // Each stone after the first joins the pile, starts a pile or starts a case: a digit in base 3.
    (0..3_u64.pow(stones as u32 - 1)).map(move |mut digits| {
        let (mut cases, mut piles, mut pile) = (Vec::new(), Vec::new(), 1);
        for _ in 1..stones {
            if digits % 3 > 0 {
                piles.push(std::mem::take(&mut pile));
            }
            if digits % 3 > 1 {
                cases.push(std::mem::take(&mut piles));
            }
            pile += 1;
            digits /= 3;
        }
        piles.push(pile);
        cases.push(piles);
        cases
    })
}
