//! Describes a suite's problem and programs to the writer of a Kattis package.

use std::path::Path;

use judge::{
    Error, Limits, Package, PackageDescription, PackageWriter, Program, RightSolution, Rules,
    Subtask, is_source,
};

use super::{Group, Target};
use crate::errors::cannot_write;
use crate::files::read_text;
use crate::problem::Problem;
use crate::report::{self, judge::Scorecard};
use crate::settings::{Choice, Settings};

/// Refuses what a package cannot hold, before any search starts.
pub fn start(
    root: &Path,
    settings: &Settings,
    choice: &Choice,
    groups: &[Group],
    limits: Limits,
) -> Result<PackageWriter, Error> {
    if settings.judging.running.io.is_some() {
        let message = "a Kattis package has no file I/O, so it cannot take --io";
        return Err(Error::Usage(message.to_owned()));
    }
    let (validator, right_solution) = match choice {
        Choice::Game(game, _) => (None, Some(RightSolution::Cpp(game.solution))),
        Choice::Own(own) => {
            let own = &own.args;
            let reference = own.reference.as_ref().map(Path::new).filter(|it| is_source_file(it));
            (own.validator.clone(), reference.map(|it| RightSolution::File(it.into())))
        }
    };
    let args = &settings.judging.comparison;
    let (ignore_case, tolerance) = (args.ignore_case, args.tolerance);
    if let Ok(Some(old)) = Package::read(root)
        && let Limits { cpu, memory_mib, .. } = old.options.limits
        && (cpu, memory_mib) != (limits.cpu, limits.memory_mib)
    {
        report::warn(format!(
            "the package keeps its own limits, {} s and {memory_mib} MiB. To change them, edit its \
             .timelimit and problem.yaml",
            cpu.as_secs_f32()
        ));
    }
    let named = Vec::from_iter(groups.iter().map(|(group, choice)| (&*group.name, choice)));
    let spec_validator = choice.validator(&named)?;
    let description = PackageDescription {
        limits,
        identity: format!("{spec_validator:?} {}", settings.seed.0),
        spec_validator,
        points: groups.iter().map(|(group, _)| u32::from(group.points)).reduce(|a, b| a + b),
        validator,
        checker: args.checker.clone(),
        interactor: args.interactor.clone(),
        style: args.style(),
        rules: Rules { ignore_case, tolerance, exact_blanks: args.exact, ..Rules::default() },
        // The reference of an interactive problem only works out the answers.
        right_solution: right_solution.filter(|_| args.interactor.is_none()),
    };
    PackageWriter::new(root, &description)
}

/// Call this once the tests are in `root`.
pub fn finish<'a>(
    mut writer: PackageWriter,
    root: &Path,
    problem: &Problem,
    scored: impl Iterator<Item = (&'a Target<'a>, &'a Scorecard)>,
    subtasks: &[Subtask],
) -> Result<(), Error> {
    let mut programs = Vec::new();
    for ((argument, program), scorecard) in scored {
        programs.push(program);
        let (source, verdicts) = (Path::new(argument), scorecard.verdicts());
        let is_partial = subtasks.iter().any(|subtask| scorecard.solves(subtask));
        // A judge accepts a program that fails only groups with no points.
        let loses =
            !is_partial || subtasks.iter().any(|it| it.points > 0.0 && !scorecard.solves(it));
        if !(loses
            && is_source_file(source)
            && writer.add_wrong_solution(source, &verdicts, is_partial)?)
        {
            report::warn(format!(
                "`{}` is not in the package, which takes only source files that get WA, RE, MLE or \
                 TLE. If it is right, copy it to submissions/accepted",
                program.name()
            ));
        }
    }
    add_interactions(&mut writer, root, problem, &programs)?;
    if !writer.write().map_err(cannot_write(root))? {
        report::warn("the package still needs a right solution in submissions/accepted");
    }
    Ok(())
}

/// Gives each sample the dialogue of a program that passes it.
fn add_interactions(
    writer: &mut PackageWriter,
    root: &Path,
    problem: &Problem,
    programs: &[&Program],
) -> Result<(), Error> {
    let (Some(interactor), comparison) = (&problem.judging.interactor, &problem.judging.comparison)
    else {
        return Ok(());
    };
    let samples = judge::find_inputs(&root.join("data/sample")).unwrap_or_default();
    for sample in samples.iter().filter(|it| !it.input.with_extension("interaction").exists()) {
        let input = read_text(comparison, &sample.input)?;
        let answer = sample.answer.as_ref().map(|file| read_text(comparison, file)).transpose()?;
        let talk =
            |it: &&Program| interactor.cold().converse(&it.cold(), &input, answer.as_deref());
        let dialogues = programs.iter().map(talk).collect::<Result<Vec<_>, _>>()?;
        let Some(best) = dialogues.iter().min_by_key(|it| it.run.fault.is_some()) else { continue };
        if best.run.fault.is_some() {
            let file = sample.input.with_extension("interaction");
            report::warn(format!(
                "no program passes the sample, so correct the dialogue in {}",
                file.display()
            ));
        }
        writer.add_interaction(&sample.input, &best.transcript);
    }
    Ok(())
}

fn is_source_file(path: &Path) -> bool {
    path.is_file() && is_source(path)
}
