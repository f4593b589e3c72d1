//! `cairn solve`.

use std::path::Path;

use judge::Error;
use solver::TooLarge;

use super::{bad_file, open_text};
use crate::cli::SolveArgs;
use crate::exit::Exit;
use crate::game::{Game, Method, with_game};
use crate::report::solve::Answers;

pub fn run(args: &SolveArgs) -> Result<Exit, Error> {
    let mut answers = Answers::new(args.json);
    let solved = with_game!(args.problem, |game| solve(game, args, &mut answers));
    answers.print(solved)
}

fn solve<G: Game>(game: &G, args: &SolveArgs, answers: &mut Answers) -> Result<(), Error> {
    let file = args.file.as_deref().unwrap_or(Path::new("-"));
    let mut memory = G::Memory::default();
    for (case, position) in (1..).zip(G::read(open_text(file)?)) {
        let position = position.map_err(|cause| bad_file(file, cause))?;
        let refuse = |method| move |cause| refusal(game, case, method, cause);

        let mut answer = |method| G::solve(method, &position, &mut memory).map_err(refuse(method));
        if args.explain {
            // A refusal must not wait for the move, and `fast` need not run twice.
            let other = (args.with != Method::Fast).then(|| answer(args.with)).transpose()?;
            let winning_move = G::winning_move(&position).map_err(refuse(Method::Fast))?;
            let wins = other.unwrap_or(winning_move.is_some());
            answers.add_explained(game, case, wins, &position, winning_move.as_ref())?;
        } else {
            answers.add(game, case, answer(args.with)?)?;
        }
    }
    Ok(())
}

fn refusal(game: &impl Game, case: u64, method: Method, cause: TooLarge) -> Error {
    let what = if game.most_cases() > 1 { format!("case {case}") } else { "the row".to_owned() };
    let advice = if method == Method::Fast { "no method takes more" } else { "use --with fast" };
    Error::Usage(format!("{what} is too large for {method}: {cause}; {advice}"))
}
