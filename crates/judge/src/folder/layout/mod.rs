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
    let mut pairs = candidates(paths);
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

/// Every path that is named as an input is, however doubtfully.
pub(super) fn candidates<'a>(paths: &[&'a [u8]]) -> Vec<Pair<'a>> {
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
        // Notepad adds `.txt` to a name, and may have done so to only one of the two.
        let other_forms = wanted.iter().map(|path| match without_txt(path) {
            Some(bare) => bare.to_vec(),
            None => [path, &b".txt"[..]].concat(),
        });
        let wanted = [wanted.clone(), other_forms.collect()].concat();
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
    pairs
}

/// Whether the files in a folder of this name are inputs.
pub(super) fn marks_inputs(folder: &[u8]) -> bool {
    is_one_of(&INPUT_WORDS, folder)
}

/// The paths that look like half of a test, but are in none of the `pairs`.
pub(super) fn strays<'a>(paths: &[&'a [u8]], pairs: &[Pair]) -> Vec<&'a [u8]> {
    let used: HashSet<_> =
        pairs.iter().flat_map(|it| it.answer.into_iter().chain([it.input])).collect();
    // Beside an `.ans` file, an `.out` file is some program's output.
    let spare = pairs.iter().filter_map(|it| answer_paths(it.input)).flat_map(|(_, paths)| paths);
    let spare: HashSet<_> = spare.collect();
    let is_word = |text: &[u8]| is_one_of(&INPUT_WORDS, text) || is_one_of(&ANSWER_WORDS, text);
    let looks_like_one = |path: &[u8]| {
        let (mut words, mut folders) =
            (file_name(path).split(|it| !it.is_ascii_alphabetic()), folder_of(path).split_str("/"));
        let is_marked = is_data(path) && (words.any(is_word) || folders.any(is_word));
        let is_polygon = extension(path) == b"a" && is_number(stem(file_name(path)));
        (is_marked || is_polygon || is_word(extension(path).trim_ascii()))
            && !["a.out", "sol", "out"].iter().any(|built| file_name(path) == built.as_bytes())
    };
    let is_stray =
        |path: &&[u8]| !used.contains(path) && !spare.contains(*path) && looks_like_one(path);
    paths.iter().copied().filter(is_stray).collect()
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
    let (before, after) = (&path[..word.start], &without_txt(path).unwrap_or(path)[word.end..]);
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

/// `1.in`, for `1.in.txt`. A name such as `in.txt` has no other extension to keep.
fn without_txt(path: &[u8]) -> Option<&[u8]> {
    let has_two = extension(path).eq_ignore_ascii_case(b"txt") && !extension(stem(path)).is_empty();
    has_two.then(|| stem(path))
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
mod tests;
