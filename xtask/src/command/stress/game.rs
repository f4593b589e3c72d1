//! Sets up the search for a built-in problem.

use std::path::Path;

use judge::Error;

use super::{Description, Setup, Stress};
use crate::command::{bad_file, open_text, prepare};
use crate::game::inputs::GameInputs;
use crate::game::subjects::{Contestant, Solvers};
use crate::game::{Game, Method, explain};
use crate::report::{self, stress::Checked};
use crate::search::{Stage, Stop, Subject};

impl Stress<'_> {
    pub(super) fn check_sizes<G: Game>(&self, game: &G) -> Result<(), Error> {
        let (name, least, most) = (game.name(), G::SIZES.smallest, G::SIZES.brute_limit);
        match (self.args.exhaustive, self.args.max_size) {
            (Some(size), _) if !(least..=most).contains(&size) => Err(Error::Usage(format!(
                "expected --exhaustive from {least} to {most} for {name}, found {size}; \
                 --max-size samples larger inputs"
            ))),
            (_, Some(size)) if size < least => Err(Error::Usage(format!(
                "expected --max-size of at least {least} for {name}, found {size}"
            ))),
            _ => Ok(()),
        }
    }

    pub(super) fn search_game<G: Game>(&mut self, game: &G, stop: Stop) -> Result<(), Error> {
        let args = self.args;
        if let Some(program) = &args.program {
            let program = &prepare(self.runner, program, &args.limits, game.limits())?;
            let inputs = GameInputs::for_program(game, self.seed, args.max_size);
            return self.search_inputs(game, &inputs, &Contestant { game, program }, stop, &|| {
                Checked::Program
            });
        }
        let is_chosen = args.exhaustive.is_some() || args.replay.is_some();
        let brute_up_to = if is_chosen { G::SIZES.brute_limit } else { G::SIZES.brute_affordable };
        let solvers = Solvers::new(game, G::solve, brute_up_to);
        let inputs = GameInputs::for_solvers(self.seed, args.max_size);
        self.search_inputs(game, &inputs, &solvers, stop, &|| Checked::Solvers(solvers.answered()))
    }

    fn search_inputs<G: Game>(
        &mut self,
        game: &G,
        inputs: &GameInputs<G>,
        subject: &impl Subject<Vec<G::Position>>,
        stop: Stop,
        checked: &dyn Fn() -> Checked,
    ) -> Result<(), Error> {
        const UNFIT: &str = "it is past the judge's bounds or --max-size";
        let read = |file: &Path| -> Result<Vec<G::Position>, Error> {
            G::read(open_text(file)?)
                .collect::<Result<_, _>>()
                .map_err(|cause| bad_file(file, cause))
        };
        let plan = if let Some(file) = &self.args.replay {
            let cases = read(file)?;
            if !inputs.admits(&cases) {
                report::warn(bad_file(file, UNFIT));
            }
            vec![GameInputs::<G>::given(Stage::Replayed, std::iter::once(cases))]
        } else if let Some(size) = self.args.exhaustive {
            vec![inputs.exhaustive(size)]
        } else {
            inputs.plan(self.load_saved(game.name(), |file| {
                Some(read(file)?)
                    .filter(|cases| inputs.admits(cases))
                    .ok_or_else(|| bad_file(file, UNFIT))
            })?)
        };
        let has_program = self.args.program.is_some();
        self.search(Setup { problem: game.name(), inputs, subject, plan, stop, checked }, |found| {
            // Explanations come from `fast`, so they are worthless when it is the one at fault.
            let is_trusted = has_program || found.failure.solver != Method::Fast.to_string();
            let explanation =
                if is_trusted { explain::input::<G>(&found.input) } else { Vec::new() };
            Description { text: G::write(&found.input).into(), explanation, remark: None }
        })
    }
}
