//! `cairn gen`.

use std::io::ErrorKind;

use judge::Error;
use rand::RngExt;

use crate::cli::GenArgs;
use crate::exit::Exit;
use crate::game::{Game, Shape, generate, with_game};
use crate::seed::{Seed, log_uniform};
use crate::{report, store};

pub fn run(args: &GenArgs) -> Result<Exit, Error> {
    with_game!(args.problem, |game| write(game, args)).map(|()| Exit::Passed)
}

fn write<G: Game>(game: &G, args: &GenArgs) -> Result<(), Error> {
    let shapes = shapes(game, args)?;
    let seed = Seed::given_or_fresh(args.seed);
    let input = |index| {
        let rng = &mut seed.rng(index);
        let Some(size) = args.size else {
            let cases = log_uniform(rng, game.most_cases());
            return generate::input::<G>(rng, &shapes, cases, G::SIZES.judged, u64::MAX);
        };
        let shape = &shapes[rng.random_range(0..shapes.len())];
        generate::input_of_size(rng, shape, size)
    };
    if args.size > Some(G::SIZES.judged * game.most_cases()) {
        report::warn(format!("the judge's inputs end at size {}", G::SIZES.judged));
    }

    let Some(folder) = &args.out else {
        if args.seed.is_none() {
            report::note(format!("seed {}", seed.0));
        }
        return report::print_plain(G::write(&input(0)).as_bytes());
    };
    for index in 0..args.cases {
        let cases = input(index);
        let answer = game.expected(&cases).map_err(|cause| Error::Usage(cause.to_string()))?;
        let name = format!("{:03}", index + 1);
        store::write_test(folder, &name, G::write(&cases).as_bytes(), Some(answer.as_bytes()))
            .map_err(|cause| match cause.kind() {
                ErrorKind::AlreadyExists => Error::Usage(format!("{cause}; choose another --out")),
                _ => Error::Setup(format!("cannot write to {}: {cause}", folder.display())),
            })?;
    }
    report::note(format!(
        "wrote {} to {}, from seed {}",
        report::counted(args.cases, "test"),
        folder.display(),
        seed.0
    ));
    Ok(())
}

/// The shapes that fit `--shape` and `--size`. There is at least one.
fn shapes<G: Game>(game: &G, args: &GenArgs) -> Result<Vec<Shape<G::Position>>, Error> {
    let mut shapes = G::SHAPES.to_vec();
    shapes.retain(|shape| args.shape.as_ref().is_none_or(|name| name == shape.name));
    let largest = |shape: &Shape<_>| shape.largest * game.most_cases();
    let Some(most) = shapes.iter().map(largest).max() else {
        let (name, known) =
            (args.shape.as_deref().unwrap_or_default(), G::shape_names().join(", "));
        return Err(Error::Usage(format!("{} has no shape `{name}`; it has {known}", game.name())));
    };
    if let Some(size) = args.size {
        let least = G::SIZES.smallest;
        if !(least..=most).contains(&size) {
            return Err(Error::Usage(format!(
                "expected a --size from {least} to {most}, found {size}"
            )));
        }
        shapes.retain(|shape| size <= largest(shape));
    }
    Ok(shapes)
}
