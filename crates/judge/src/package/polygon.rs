//! Reads a full Polygon package.

use std::path::{Path, PathBuf};
use std::time::Duration;

use roxmltree::{Document, Node};

use super::declaration::{Claim, FAILURES};
use super::{
    Package, Submission, TestGroup, TimeLimit, add_test, positive, read_text, refusal, unsupported,
};
use crate::Verdict::{self, MemoryLimit, OutputLimit, WrongAnswer};
use crate::text::{printable, shown};
use crate::{BuildHints, CheckerStyle, Error, Limits, Options, TestFiles, Workplace};

pub(super) fn read(folder: &Path) -> Result<Package, Error> {
    let file = &folder.join("problem.xml");
    let text = read_text(file)?;
    let document = Document::parse(&text).map_err(|cause| refusal(file, cause))?;
    let (reader, problem) = (Reader { folder, file }, document.root_element());

    let judging = reader.child(problem, "judging")?;
    if judging.attribute("run-count").is_some_and(|count| count != "1") {
        return Err(unsupported(file, "a multi-pass problem (`run-count`)"));
    }
    let is_grader =
        |node: Node| node.has_tag_name("asset") && node.attribute("name") == Some("solution");
    if problem.descendants().any(is_grader) {
        return Err(unsupported(file, "a problem that adds files to each solution"));
    }
    let testset =
        |name| children(judging, "testset").find(|set| set.attribute("name") == Some(name));
    let main = testset("tests").map_or_else(|| reader.child(judging, "testset"), Ok)?;
    let assets = |name| children(problem, "assets").flat_map(move |assets| children(assets, name));
    let helper = |role| assets(role).next().map(|node| reader.source(node)).transpose();
    let checker = helper("checker")?;
    // An old testlib would take the flags for the name of a file to write.
    let testlib = checker.as_ref().and_then(|it| read_text(&it.with_file_name("testlib.h")).ok());
    let knows_groups = testlib.is_none_or(|text| text.contains("--group"));

    let mut groups = Vec::new();
    for set in testset("pretests").filter(|&set| set != main).into_iter().chain([main]) {
        let mut described = children(set, "tests").flat_map(|all| children(all, "test"));
        for test in reader.tests(set)? {
            let group = described.next().and_then(|test| test.attribute("group"));
            let name = set.attribute("name").unwrap_or("tests");
            let flags = group.filter(|_| knows_groups).map(|it| ["--testset", name, "--group", it]);
            let checker_flags = flags.into_iter().flatten().map(String::from).collect();
            add_test(&mut groups, test, TestGroup { checker_flags, ..Vec::new().into() });
        }
    }
    if groups.is_empty() {
        return Err(refusal(file, "the package has no tests"));
    }

    let (mut submissions, mut notes) = (Vec::new(), Vec::new());
    for solution in assets("solutions").flat_map(|all| children(all, "solution")) {
        submissions.extend(reader.submission(solution, &mut notes)?);
    }
    let limit = |key, unit: f64| positive(file, key, reader.number(main, key)? as f64 / unit);
    let limits = Limits {
        cpu: Duration::from_secs_f64(limit("time-limit", 1000.0)?),
        memory_mib: limit("memory-limit", 1024.0 * 1024.0)?.ceil() as u64,
        ..Limits::default()
    };
    let workplace = reader.workplace(judging)?;
    Ok(Package {
        format: "Polygon",
        groups,
        time_limit: TimeLimit::Stated(limits.cpu),
        options: Options { limits, workplace, exact_time: true, ..Options::default() },
        limits_output: false,
        checker,
        interactor: helper("interactor")?,
        style: CheckerStyle::Testlib,
        submissions,
        subtasks: Vec::new(),
        notes,
    })
}

/// Reads the parts of `file`, whose paths start from `folder`.
struct Reader<'a> {
    folder: &'a Path,
    file: &'a Path,
}

impl Reader<'_> {
    fn tests(&self, set: Node) -> Result<Vec<TestFiles>, Error> {
        let test = |number| {
            let [input, answer] = ["input-path-pattern", "answer-path-pattern"].map(|key| {
                let path = numbered(self.text(set, key)?, number);
                let path =
                    path.ok_or_else(|| refusal(self.file, format!("`{key}` has no `%d`")))?;
                if self.folder.join(&path).is_file() {
                    return Ok(path);
                }
                let advice = "Download the full package from Polygon, which holds every test.";
                Err(refusal(self.folder, format!("{path} is missing. {advice}")))
            });
            let input = input?;
            let (name, answer) = (printable(input.as_bytes()), Some(self.folder.join(answer?)));
            Ok(TestFiles { name, input: self.folder.join(input), answer })
        };
        (1..=self.number(set, "test-count")?).map(test).collect()
    }

    fn workplace(&self, judging: Node) -> Result<Workplace, Error> {
        let name =
            |key| judging.attribute(key).filter(|name| !["", "stdin", "stdout"].contains(name));
        match (name("input-file"), name("output-file")) {
            (None, None) => Ok(Workplace::Private),
            (Some(input), Some(output)) => {
                Ok(Workplace::Files { input: input.to_owned(), output: output.to_owned() })
            }
            _ => Err(unsupported(self.file, "with only one of `input-file` and `output-file`")),
        }
    }

    fn submission(
        &self,
        solution: Node,
        notes: &mut Vec<String>,
    ) -> Result<Option<Submission>, Error> {
        let (source, tag) = (self.source(solution)?, solution.attribute("tag").unwrap_or_default());
        let name = shown(source.strip_prefix(self.folder.join("solutions")).unwrap_or(&source));
        let label = printable(tag.as_bytes());
        let slow = Verdict::TimeLimit;
        let claim = match tag {
            "main" | "accepted" => Claim::new(&[], &[]),
            "wrong-answer" | "presentation-error" => Claim::new(&[WrongAnswer, OutputLimit], &[]),
            "time-limit-exceeded" => Claim::new(&[slow], &[]),
            "memory-limit-exceeded" => Claim::new(&[MemoryLimit], &[]),
            "time-limit-exceeded-or-accepted" => Claim::new(&[], &[slow]),
            "time-limit-exceeded-or-memory-limit-exceeded" => Claim::new(&[slow, MemoryLimit], &[]),
            "rejected" | "failed" => Claim::new(&FAILURES, &[]),
            _ => {
                notes.push(format!("{name} is left out, since its tag is `{label}`."));
                return Ok(None);
            }
        };
        let kind = self.child(solution, "source")?.attribute("type").unwrap_or_default();
        let is_python2 = ["python.2", "python.pypy2"].iter().any(|it| kind.starts_with(it));
        let (claims, hints) = (vec![claim], hints(kind));
        Ok(Some(Submission {
            name,
            source,
            label,
            sets_time_limit: false,
            hints,
            is_python2,
            claims,
        }))
    }

    fn source(&self, program: Node) -> Result<PathBuf, Error> {
        let path = self.child(program, "source")?.attribute("path");
        Ok(self.folder.join(path.ok_or_else(|| refusal(self.file, "a `source` has no `path`"))?))
    }

    fn number(&self, parent: Node, name: &'static str) -> Result<u64, Error> {
        let number = self.text(parent, name)?.parse();
        number.map_err(|_| refusal(self.file, format!("`{name}` is not a whole number")))
    }

    fn text<'a>(&self, parent: Node<'a, 'a>, name: &'static str) -> Result<&'a str, Error> {
        Ok(self.child(parent, name)?.text().unwrap_or_default().trim())
    }

    fn child<'a>(&self, parent: Node<'a, 'a>, name: &'static str) -> Result<Node<'a, 'a>, Error> {
        let missing =
            || refusal(self.file, format!("`{}` has no `{name}`", parent.tag_name().name()));
        children(parent, name).next().ok_or_else(missing)
    }
}

/// Reads a source's type, such as `cpp.g++14`, `cpp.gcc13-64-winlibs-g++20` or `python.pypy3-64`.
fn hints(kind: &str) -> BuildHints {
    let year = kind.rsplit_once("++").and_then(|(_, rest)| rest.get(..2)?.parse().ok());
    BuildHints {
        cpp_standard: year.filter(|year| [11, 14, 17, 23].contains(year)),
        prefers_pypy: kind.contains("pypy"),
        entry_point: None,
    }
}

fn children<'a>(parent: Node<'a, 'a>, name: &'static str) -> impl Iterator<Item = Node<'a, 'a>> {
    parent.children().filter(move |child| child.has_tag_name(name))
}

/// Fills in a pattern such as `tests/%02d.a`.
fn numbered(pattern: &str, number: u64) -> Option<String> {
    let (before, rest) = pattern.split_once('%')?;
    let (width, after) = rest.split_once('d')?;
    let width = usize::from(format!("0{width}").parse::<u8>().ok()?);
    Some(format!("{before}{number:0width$}{after}"))
}
