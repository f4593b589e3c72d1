//! A program written against the three libraries of release `b033824`. It must keep compiling and
//! passing as it stands.

use std::ffi::OsStr;
use std::io::Read;
use std::time::Duration;

use judge::{CheckerStyle, Comparison, Error, Fault, Limits, Program, Run, Runner, Test, Verdict};
use solver::pebble::{self, Colour, End};
use solver::stones::{self, Format};
use solver::{ReadError, TooLarge};

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn main() -> Outcome {
    judge::supervise_if_asked();
    play_pebble()?;
    play_stones()?;
    run_programs()?;
    read_files()
}

fn play_pebble() -> Outcome {
    let position = pebble::Position::new(vec![Colour::Red, Colour::Blue], 1)?;
    assert_eq!(pebble::read(position.to_string().as_bytes())?, position);
    assert_eq!((position.row().len(), position.reds_to_lose()), (2, 1));
    assert!(
        pebble::fast::first_player_wins(&position)? && pebble::dp::first_player_wins(&position)?
    );
    assert!(brute::pebble::mover_wins(&[true, false], 1, 0, 0));
    assert_eq!(pebble::fast::winning_move(&position)?, Some(End::Right));
    assert_eq!(pebble::fast::best_play(&position)?.count(), 2);
    assert_eq!(pebble::answer(true), "DA");
    assert_eq!((pebble::dp::MOST_PEBBLES, pebble::fast::MOST_REDS_TO_LOSE), (2_000, 2_000_000));

    let _: pebble::InvalidPosition = pebble::Position::new(Vec::new(), 1).err().ok_or("valid")?;
    let _: ReadError = pebble::read(&b"2 1 CX"[..]).err().ok_or("read")?;
    assert!(TooLarge::check("n", 3, 2).is_err());
    Ok(())
}

fn play_stones() -> Outcome {
    let cases = [stones::Position::new(vec![1, 1, 2])?];
    let text = stones::write(&cases).to_string();
    assert_eq!(stones::read(text.as_bytes()).collect::<Result<Vec<_>, _>>()?, cases);

    let [position] = &cases;
    assert_eq!(position.stones(), 4);
    assert!(stones::fast::first_player_wins(position));
    assert!(stones::dp::Table::default().first_player_wins(position)?);
    assert!(brute::stones::Search::default().mover_wins(position.piles()));
    let _: stones::Move = stones::fast::winning_move(position).ok_or("no move")?;
    let _: stones::InvalidPosition = stones::Position::new(vec![0]).err().ok_or("valid")?;
    assert_eq!(Format::YesNo.answer(1, true).to_string(), "YES");
    assert_eq!(Format::Hdu.answer(2, false).to_string(), "Case #2: Bob");
    assert_eq!((stones::dp::MOST_PILES, stones::dp::MOST_STONES), (200, 200_000));
    Ok(())
}

fn run_programs() -> Outcome {
    let runner = Runner::default();
    let mut limits = Limits::default();
    (limits.cpu, limits.memory_mib) = (Duration::from_secs(3), 64);
    (limits.output_mib, limits.stack_mib) = (1, Some(8));
    let prepare =
        |command: &str| Program::prepare(&runner, OsStr::new(command), limits.for_helpers(), false);

    let cat = prepare("cat")?;
    assert_eq!((cat.name(), cat.stem(), cat.is_sanitized()), ("cat", "cat", false));
    let run = cat.run(&[], b"1.0\n")?;
    let Run { fault: None, exit_code: Some(0), stdout, stderr, cpu, memory_kib, .. } = &run else {
        return Err("cat failed".into());
    };
    assert!(stdout == b"1.0\n" && stderr.is_empty() && *cpu < limits.cpu && *memory_kib > 0);

    let verdict = |comparison: Comparison| -> Result<_, Error> {
        Ok(comparison.judge(&run, b"", Some(b"1.00"))?.map(|Fault { verdict, detail: _ }| verdict))
    };
    assert_eq!(verdict(Comparison::Tolerance(1e-6))?, None);
    assert_eq!(verdict(Comparison::Tokens)?, Some(Verdict::WrongAnswer));
    assert_eq!(verdict(Comparison::Exact)?.map(|verdict| verdict.to_string()), Some("WA".into()));
    let checker = |style| prepare("true").map(|program| Comparison::Checker(program.into(), style));
    assert_eq!(verdict(checker(CheckerStyle::Testlib)?)?, None);

    // A failing checker, a failing helper and a compile error are all set-up errors.
    assert!(matches!(verdict(checker(CheckerStyle::Kattis)?), Err(Error::Setup(_))));
    assert!(matches!(cat.consult("validator", &[42], &[], b""), Err(Error::Setup(_))));
    let broken = tempfile::Builder::new().suffix(".py").tempfile()?;
    std::fs::write(&broken, ")")?;
    let built = Program::prepare(&runner, broken.path().as_ref(), limits, false);
    assert!(matches!(built, Err(Error::Setup(_))));
    assert!(matches!(prepare("'cat"), Err(Error::Usage(_))));
    assert_eq!(Error::Setup("b".into()).after("a, ").to_string(), "a, b");

    runner.interrupt();
    assert!(runner.is_interrupted() && matches!(cat.run(&[], b""), Err(Error::Interrupted)));
    Ok(())
}

fn read_files() -> Outcome {
    let tests = judge::find_tests("tests/releases/b033824/tests".as_ref())?;
    let [Test { name, input, answer, .. }, _] = &tests[..] else { return Err("two tests".into()) };
    assert!(name == "001" && input.ends_with("001.in") && answer.ends_with("001.out"));

    let mut text = String::new();
    judge::text::decoded(&b"\xef\xbb\xbfa"[..]).read_to_string(&mut text)?;
    assert_eq!(Comparison::Tokens.read(&b"a\r\n"[..])?, (text + "\n").as_bytes());
    assert_eq!(judge::text::printable(b"\x1b"), "\\x1b");
    assert_eq!(judge::text::excerpt(b"a\n", 1, 1), "a");
    assert_eq!(judge::text::fingerprint(b"abc"), "ba7816bf8f01cfea");
    Ok(())
}
