//! `cairn solve`.

use std::io::BufReader;
use std::path::Path;

use judge::Error;
use judge::text::decoded;
use solver::TooLarge;

use crate::cli::SolveArgs;
use crate::errors::bad_file;
use crate::exit::Exit;
use crate::files::open;
use crate::game::{BuiltIn, Explain, Method, with_game};
use crate::report::solve::Answers;

pub fn run(args: &SolveArgs) -> Result<Exit, Error> {
    with_game!(args.problem, G => {
        let mut answers = Answers::<G>::new(args.problem, args.json);
        let solved = solve(args, &mut answers);
        answers.print(solved)
    })
}

fn solve<G: Explain>(args: &SolveArgs, answers: &mut Answers<G>) -> Result<(), Error> {
    let file = args.file.as_deref().unwrap_or(Path::new("-"));
    let text = BufReader::with_capacity(64 << 10, decoded(open(file)?));
    let mut memory = G::Memory::default();
    for (case, position) in (1..).zip(G::read(text)) {
        let position = position.map_err(|cause| bad_file(file, cause))?;
        let refuse = |method| move |cause| refusal(args.problem, case, method, cause);

        let mut answer = |method| G::solve(method, &position, &mut memory).map_err(refuse(method));
        if args.explain {
            // A refusal must not wait for the move, and `fast` need not run twice.
            let other = (args.with != Method::Fast).then(|| answer(args.with)).transpose()?;
            let winning_move = G::winning_move(&position).map_err(refuse(Method::Fast))?;
            answers.add(case, other.unwrap_or(winning_move.is_some()))?;
            answers.explain(&position, winning_move)?;
        } else {
            answers.add(case, answer(args.with)?)?;
        }
    }
    Ok(())
}

fn refusal(problem: &BuiltIn, case: u64, method: Method, cause: TooLarge) -> Error {
    let what = if problem.most_cases > 1 { format!("case {case}") } else { "the row".to_owned() };
    let advice = if method == Method::Fast { "no method takes more" } else { "use --with fast" };
    Error::Usage(format!("{what} is too large for {method}: {cause}; {advice}"))
}
