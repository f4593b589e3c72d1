//! Pairs inputs with answers by their names alone.
//!
//! One rule covers nearly every judge: the answer's path is the input's, with a word for input
//! swapped for a word for output, in the file's name, in a folder's name, or in both. Paths are
//! bytes here, since a name need not be UTF-8.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use bstr::ByteSlice;

const INPUT_WORDS: [&str; 4] = ["in", "inp", "input", "inputs"];
/// Best first: beside an `.ans` file, an `.out` file is some program's output.
const ANSWER_WORDS: [&str; 8] =
    ["ans", "out", "sol", "ok", "answer", "output", "answers", "outputs"];

/// How surely a name marks an input.
#[derive(Clone, Copy, PartialEq)]
enum Mark {
    /// `1.in`, `task.in.1`, or `01` among Polygon's answers.
    Sure,
    /// `input1.txt`, `in/1.txt` or `1.inp`.
    Likely,
    /// A plain `input.txt`, which beside other tests is someone's scratch file.
    Scratch,
}

pub(super) struct Pair<'a> {
    pub input: &'a [u8],
    pub answer: Option<&'a [u8]>,
    mark: Mark,
}

/// The tests among these relative paths.
pub(super) fn pairs<'a>(paths: &[&'a [u8]]) -> Vec<Pair<'a>> {
    let mut by_lower_case: HashMap<_, Vec<&[u8]>> = HashMap::new();
    for path in paths {
        by_lower_case.entry(path.to_lowercase()).or_default().push(path);
    }
    let alike =
        |path: &[u8]| by_lower_case.get(&path.to_lowercase()).map_or(&[][..], Vec::as_slice);
    let polygon_answers = paths.iter().filter(|path| extension(path).eq_ignore_ascii_case(b"a"));
    let polygon_folders: HashSet<_> = polygon_answers.map(|path| folder_of(path)).collect();

    let pair = |&input: &&'a [u8]| {
        // Away from Polygon's answers, a file named `1` is more likely built from `1.cpp`.
        let is_polygon = is_number(file_name(input)) && polygon_folders.contains(folder_of(input));
        let (mark, wanted) = match is_polygon {
            true => (Mark::Sure, vec![[input, b".a"].concat()]),
            false => answer_paths(input)?,
        };
        let mut found =
            wanted.iter().flat_map(|path| alike(path).iter().map(move |&it| (path, it)));
        // Inputs that differ only in case each need an answer of their own case.
        let answer = match alike(input) {
            [_] => found.next(),
            _ => found.find(|(wanted, file)| stem(wanted) == stem(file)),
        };
        let answer = answer.map(|(_, file)| file);
        (mark == Mark::Sure || answer.is_some() || is_data(input)).then_some(Pair {
            input,
            answer,
            mark,
        })
    };
    let mut pairs: Vec<_> = paths.iter().filter_map(pair).collect();
    let answers: HashSet<_> = pairs.iter().filter_map(|pair| pair.answer).collect();
    pairs.retain(|pair| !answers.contains(pair.input));

    // A doubtful name counts if it is all there is, or if its kind has answers here.
    let has = |mark| pairs.iter().any(|pair| pair.mark == mark);
    let has_answers = pairs.iter().any(|pair| pair.mark == Mark::Likely && pair.answer.is_some());
    let takes_likely = has_answers || !has(Mark::Sure);
    let takes_scratch = !has(Mark::Sure) && !has(Mark::Likely);
    pairs.retain(|pair| match pair.mark {
        Mark::Sure => true,
        Mark::Likely => takes_likely,
        Mark::Scratch => takes_scratch,
    });
    pairs
}

/// What the answer to `input` is most often called, for a message.
pub(super) fn usual_answers(input: &[u8]) -> Vec<Vec<u8>> {
    match (word_in_name(input), word_in_folders(input)) {
        (Some((Mark::Sure, word)), None) => swaps(input, &word).into_iter().take(2).collect(),
        (None, None) => vec![[input, b".a"].concat()],
        (name, folder) => {
            let swap = |path: Vec<u8>, word: Range<usize>| {
                let output: &[u8] = match word.len() {
                    1 => b"O",
                    2 | 3 => b"out",
                    _ => b"output",
                };
                [&path[..word.start], output, &path[word.end..]].concat()
            };
            vec![name.map(|(_, word)| word).into_iter().chain(folder).fold(input.to_vec(), swap)]
        }
    }
}

/// Where the answer to `input` may be, best first. `None` if it is not an input.
fn answer_paths(input: &[u8]) -> Option<(Mark, Vec<Vec<u8>>)> {
    let (name, folder) = (word_in_name(input), word_in_folders(input));
    let mark = name.as_ref().map(|&(mark, _)| mark).or(folder.as_ref().map(|_| Mark::Likely))?;
    let move_over = |path: &[u8]| folder.as_ref().map(|word| swaps(path, word)).unwrap_or_default();

    let renamed = name.map(|(_, word)| swaps(input, &word)).unwrap_or_default();
    let both = renamed.iter().flat_map(|path| move_over(path)).collect();
    let mut choices = [renamed, both, move_over(input)];
    if mark != Mark::Sure {
        // In `in/fade_in.txt`, the folder marks the input and the name only describes it.
        choices.reverse();
    }
    Some((mark, choices.concat()))
}

fn swaps(path: &[u8], word: &Range<usize>) -> Vec<Vec<u8>> {
    let outputs = if word.len() == 1 { &["o"][..] } else { &ANSWER_WORDS };
    let swap = |output: &&str| [&path[..word.start], output.as_bytes(), &path[word.end..]].concat();
    outputs.iter().map(swap).collect()
}

/// The last word for input in the file's name.
fn word_in_name(path: &[u8]) -> Option<(Mark, Range<usize>)> {
    let start = folder_of(path).len();
    if stem(file_name(path)).eq_ignore_ascii_case(b"i") && is_number(extension(path)) {
        return Some((Mark::Likely, start..start + 1));
    }
    let word = last_input_word(path, start..path.len(), u8::is_ascii_alphabetic)?;
    let (before, after) = (&path[..word.start], &path[word.end..]);
    let is_numbered = matches!(after, [b'.', b'0'..=b'9', ..]);
    let mark = if word.len() == 2 && before.ends_with(b".") && (after.is_empty() || is_numbered) {
        Mark::Sure
    } else if word == (0..stem(path).len()) && !is_numbered {
        Mark::Scratch
    } else {
        Mark::Likely
    };
    (mark == Mark::Sure || is_data(path)).then_some((mark, word))
}

/// The innermost folder whose whole name is a word for input.
fn word_in_folders(path: &[u8]) -> Option<Range<usize>> {
    last_input_word(path, 0..folder_of(path).len(), |&byte| byte != b'/')
}

fn last_input_word(
    path: &[u8],
    within: Range<usize>,
    is_in_word: fn(&u8) -> bool,
) -> Option<Range<usize>> {
    let mut start = within.end;
    path[within].chunk_by(|a, b| is_in_word(a) == is_in_word(b)).rev().find_map(|run| {
        start -= run.len();
        is_one_of(&INPUT_WORDS, run).then_some(start..start + run.len())
    })
}

/// Whether the extension suits a test, unlike those of `input.cpp` and `1.in.bak`.
fn is_data(path: &[u8]) -> bool {
    let extension = extension(path);
    is_number(extension)
        || is_one_of(&["", "txt", "dat"], extension)
        || is_one_of(&INPUT_WORDS, extension)
}

fn is_one_of(words: &[&str], text: &[u8]) -> bool {
    words.iter().any(|word| text.eq_ignore_ascii_case(word.as_bytes()))
}

fn is_number(text: &[u8]) -> bool {
    !text.is_empty() && text.iter().all(u8::is_ascii_digit)
}

/// With its final slash.
fn folder_of(path: &[u8]) -> &[u8] {
    &path[..path.rfind_byte(b'/').map_or(0, |slash| slash + 1)]
}

fn file_name(path: &[u8]) -> &[u8] {
    &path[folder_of(path).len()..]
}

fn extension(path: &[u8]) -> &[u8] {
    file_name(path).rsplit_once_str(".").map_or(b"", |(_, extension)| extension)
}

/// The whole path without its extension.
fn stem(path: &[u8]) -> &[u8] {
    let rest = &path[..path.len() - extension(path).len()];
    rest.strip_suffix(b".").unwrap_or(rest)
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    /// Checks the tests among `files`, each written as `input=answer`.
    #[track_caller]
    fn check(files: &str, expected: &str) {
        let paths: Vec<_> = files.split(' ').map(str::as_bytes).collect();
        let show = |pair: &Pair| {
            format!("{}={}", pair.input.as_bstr(), pair.answer.unwrap_or(b"?").as_bstr())
        };
        assert_eq!(pairs(&paths).iter().map(show).collect::<Vec<_>>().join(" "), expected);
    }

    #[test]
    fn every_judge_s_layout_is_paired() {
        for pair in [
            "1.in=1.out",
            "a.in=a.ans",
            "a.in=a.sol",
            "A.INP=A.OUT",
            "I.1=O.1",
            "t/01=t/01.a",
            "t.in.1a=t.out.1a",
            "in/a.in=out/a.out",
            "in/a.txt=out/a.txt",
            "in/a.in=out/a.in",
            "x/in/01=x/out/01",
            "input/input0.txt=output/output0.txt",
            "input0.txt=output0.txt",
            "in1.txt=ans1.txt",
            "in_1.txt=out_1.txt",
            "input.txt=output.txt",
            "in/a.b=out/a.b",
            "input/input0.txt=input/output0.txt",
            "Input/1.txt=Output/1.txt",
        ] {
            check(&pair.replace('=', " "), pair);
        }
    }

    #[test]
    fn a_word_that_only_describes_a_test_is_not_swapped() {
        check("a_in.in a_out.in a_in.out a_out.out", "a_in.in=a_in.out a_out.in=a_out.out");
        check(
            "in/a_in.txt in/a_out.txt out/a_in.txt out/a_out.txt",
            "in/a_in.txt=out/a_in.txt in/a_out.txt=out/a_out.txt",
        );
        check("i.in o.in i.out", "i.in=i.out o.in=?");
    }

    #[test]
    fn inputs_that_differ_in_case_never_share_an_answer() {
        check("b.IN b.OUT B.IN B.OUT", "b.IN=b.OUT B.IN=B.OUT");
        check("b.in b.out B.in", "b.in=b.out B.in=?");
    }

    #[test]
    fn stray_files_are_not_tests_but_a_test_without_its_answer_is() {
        check("1.in 1.out 1.in.bak 1 input.cpp input.txt output.txt in2.txt", "1.in=1.out");
        check("in/1.txt in/README.md out/1.txt in/2.txt", "in/1.txt=out/1.txt in/2.txt=?");
        check("1.in 1.out in1.txt ans1.txt in2.txt", "1.in=1.out in1.txt=ans1.txt in2.txt=?");
    }

    #[test]
    fn a_missing_answer_is_named_in_the_input_s_layout() {
        let usual = |input: &str| bstr::join(" ", usual_answers(input.as_bytes()));
        let names = ["1.in", "input/input3.txt", "in/a.in", "I.2", "t/01"].map(usual);
        let expected = ["1.ans 1.out", "output/output3.txt", "out/a.out", "O.2", "t/01.a"];
        assert_eq!(names, expected.map(str::as_bytes));
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            rng_seed: proptest::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn whatever_its_name_an_input_gets_its_own_answer(
            names in prop::collection::btree_set("(in|out|ans|I|O|a|A|1|_|é){1,3}", 1..8),
            (input, answer) in prop::sample::select(
                &[("*.in", "*.out"), ("in/*.txt", "out/*.txt"), ("in/*.in", "out/*.out")][..]
            ),
        ) {
            let tests = names.iter().map(|name| format!("{input}={answer}").replace('*', name));
            let tests = tests.collect::<Vec<_>>().join(" ");
            check(&tests.replace('=', " "), &tests);
        }
    }
}
