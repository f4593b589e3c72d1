//! Finds the shapes that all the inputs have, by growing the likeliest along the longest input.

use super::shape::{Length, Lines, Part, Row, Scalars, Shape};

const MOST_PARTS: usize = 9;
const MOST_SHAPES: usize = 8;
/// A wider line is a list.
const MOST_VALUES: usize = 8;

/// A shape that fits the start of an input, up to a line.
struct Start {
    shape: Shape,
    line: usize,
    scalars: Scalars,
    oddness: usize,
}

/// The likeliest comes first.
pub fn shapes(inputs: &[Lines]) -> Vec<Shape> {
    let Some(guide) = inputs.iter().max_by_key(|input| input.widths.len()) else {
        return Vec::new();
    };
    let start = |has_cases| Start {
        shape: Shape { has_cases, parts: Vec::new() },
        line: has_cases.into(),
        scalars: Scalars::new(),
        oddness: 0,
    };
    let mut open = Vec::from_iter(
        [false, true]
            .into_iter()
            .filter(|&has_cases| !has_cases || guide.widths[0] == 1)
            .map(start),
    );
    // So many more lines may be looked at.
    let mut fuel = 30_000 + 30 * inputs.iter().map(|input| input.widths.len()).sum::<usize>();
    let mut found = Vec::new();
    while let Some(Start { shape, line, scalars, oddness: own }) =
        open.pop().filter(|_| fuel > 0 && found.len() < MOST_SHAPES)
    {
        let (is_at_the_end, mut seen) = (line == guide.widths.len(), 0);
        let may_be_whole = (is_at_the_end || shape.has_cases) && !shape.parts.is_empty();
        if may_be_whole && inputs.iter().all(|input| shape.walk(input, |_, _, _| seen += 1)) {
            found.push((own, shape.clone()));
        }
        let is_open = !is_at_the_end && shape.parts.len() < MOST_PARTS;
        for part in if is_open { parts_at(guide, line, &scalars) } else { Vec::new() } {
            let mut scalars = scalars.clone();
            seen += 20;
            if let Some(line) = part.walk(guide, line, &mut scalars, |_, _| seen += 1) {
                let shape = Shape { parts: [&shape.parts[..], &[part]].concat(), ..shape };
                let oddness = oddness(&shape, &scalars);
                let place = open.partition_point(|other| other.oddness > oddness);
                open.insert(place, Start { shape, line, scalars, oddness });
            }
        }
        fuel = fuel.saturating_sub(seen);
    }
    found.sort_by_key(|(oddness, _)| *oddness);
    found.into_iter().map(|(_, shape)| shape).collect()
}

/// A guess that explains more by counts is likelier, and so is one with plainer lengths.
fn oddness(shape: &Shape, scalars: &Scalars) -> usize {
    let of_length = |length| match length {
        Length::Plus(_, 0) => 0,
        Length::Plus(_, -1) => 2,
        Length::Fixed(_) => 12,
        _ => 6,
    };
    let of_part = |part: &Part| {
        4 + part.times.map_or(0, |times| 2 + of_length(times))
            + match part.row {
                Row::Values(count) if part.times.is_none() => 1 + count,
                Row::Values(_) => 1,
                Row::List(length) => of_length(length),
                Row::Counted => 4,
                Row::Query => 14,
            }
    };
    let idle = (0..scalars.len()).filter(|&at| !shape.counts_with(at)).count();
    shape.parts.iter().map(of_part).sum::<usize>() + 4 * idle + if shape.has_cases { 9 } else { 0 }
}

fn lengths(scalars: &Scalars) -> Vec<Length> {
    let known = || (0..scalars.len()).filter(|&at| scalars[at].is_some());
    let plus =
        [0, -1, 1].into_iter().flat_map(|more| known().map(move |at| Length::Plus(at, more)));
    let products = known().take(3).flat_map(|one| {
        known()
            .take(3)
            .filter(move |&other| other > one)
            .map(move |other| Length::Product(one, other))
    });
    plus.chain(known().map(Length::Twice)).chain(products).collect()
}

/// Each way to read on from this line.
fn parts_at(guide: &Lines, line: usize, scalars: &Scalars) -> Vec<Part> {
    let (width, lengths) = (guide.widths[line] as usize, lengths(scalars));
    let lists = lengths
        .iter()
        .filter(|length| length.value(scalars) == Some(width))
        .map(|&it| Row::List(it));
    let plain =
        if width <= MOST_VALUES { Row::Values(width) } else { Row::List(Length::Fixed(width)) };
    let is_counted = width > 1 && guide.first(line) == Some(width as i128 - 1);
    let rows = Vec::from_iter(lists.chain(is_counted.then_some(Row::Counted)).chain([plain]));
    let even = guide.widths[line..].iter().take_while(|&&other| other as usize == width).count();
    let left = guide.widths.len() - line;
    let times = lengths.iter().filter(|length| {
        width > 0 && length.value(scalars).is_some_and(|it| (1..=left).contains(&it))
    });
    let repeated = times.flat_map(|&times| {
        let is_even = times.value(scalars) <= Some(even);
        let may_be_queries = !is_even || guide.first(line).is_none() && width > 1;
        let rows = rows.iter().copied().filter(move |&row| is_even || row == Row::Counted);
        rows.chain(may_be_queries.then_some(Row::Query))
            .map(move |row| Part { times: Some(times), row })
    });
    repeated.chain(rows.iter().map(|&row| Part { times: None, row })).collect()
}
