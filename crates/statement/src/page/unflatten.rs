//! Marks the formulas of plain text, and puts back the indices and exponents that it has lost.

use std::collections::BTreeSet;

use unicode_normalization::UnicodeNormalization;

const RELATIONS: [char; 9] = ['≤', '≥', '<', '>', '=', '≠', '⩽', '≦', '∈'];
const TIMES: [char; 4] = ['⋅', '·', '×', '*'];
const SUPERSCRIPTS: &str = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻ⁿᵏ";
const SUBSCRIPTS: &str = "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₙₘ₊₋";

pub struct Unflattener {
    /// Each formula comes twice with nothing between, as in `1≤n≤91≤n≤9`.
    is_doubled: bool,
    /// No exponent has survived, so `105` was 10⁵.
    has_lost_exponents: bool,
    /// No subscript has survived, so `ai` was aᵢ.
    has_lost_indices: bool,
    has_dollars: bool,
    /// The runs of letters in comparisons, such as `pos` and `ai`.
    names: BTreeSet<String>,
    restored: BTreeSet<String>,
    pub doubts: Vec<String>,
}

fn halved(text: &str) -> Option<&str> {
    let (first, second) = text.split_at_checked(text.len() / 2)?;
    (first == second && !first.is_empty()).then_some(first)
}

/// Mathematical italics become plain letters, and small digits become `^{..}` and `_{..}`.
fn normal(text: &str) -> String {
    let script =
        |c: char| [(SUPERSCRIPTS, '^'), (SUBSCRIPTS, '_')].into_iter().find(|it| it.0.contains(c));
    let chars =
        Vec::from_iter(text.chars().filter(|c| !matches!(c, '\u{200b}' | '\u{2061}'..='\u{2064}')));
    let runs = chars.chunk_by(|&a, &b| script(a) == script(b)).map(|run| {
        let plain = String::from_iter(run.iter().copied().nfkc());
        script(run[0]).map_or(plain.clone(), |(_, sign)| format!("{sign}{{{plain}}}"))
    });
    String::from_iter(runs).replace("...", "…")
}

/// The punctuation before a chunk of text, the chunk itself, and the punctuation after it.
fn trimmed(chunk: &str) -> [&str; 3] {
    let (mut start, mut end) = (0, chunk.len());
    for _ in 0..6 {
        let core = &chunk[start..end];
        let balance = core.matches('(').count() as isize - core.matches(')').count() as isize;
        if core.ends_with([',', '.', ';', ':']) || core.ends_with(')') && balance < 0 {
            end -= 1;
        } else if core.starts_with('(') && balance > 0 {
            start += 1;
        } else if let Some(inner) = core.strip_prefix('(').and_then(|it| it.strip_suffix(')'))
            && !inner.split('(').next().unwrap_or_default().contains(')')
        {
            (start, end) = (start + 1, end - 1);
        } else if let Some(formula) = core.strip_suffix("-th") {
            end = start + formula.len();
        }
    }
    [&chunk[..start], &chunk[start..end], &chunk[end..]]
}

impl Unflattener {
    pub fn new(text: &str) -> Self {
        let text = normal(text);
        let comparisons =
            || text.split_whitespace().map(|it| trimmed(it)[1]).filter(|it| it.contains(RELATIONS));
        let names = comparisons().flat_map(|it| it.split(|c: char| !c.is_ascii_alphabetic()));
        Self {
            is_doubled: comparisons().any(|it| it.len() > 4 && halved(it).is_some()),
            has_lost_exponents: !text.contains('^') && !text.contains("**"),
            has_lost_indices: !text.contains('_'),
            has_dollars: text.matches('$').count() > 3,
            names: names.filter(|name| name.len() > 1).map(str::to_owned).collect(),
            restored: BTreeSet::new(),
            doubts: Vec::new(),
        }
    }

    pub fn note(&self) -> Option<String> {
        let restored =
            Vec::from_iter(self.restored.iter().map(|it| format!("{it} as 10^{}", &it[2..])));
        (!restored.is_empty()).then(|| {
            format!("The text has lost its exponents, so cairn read {}.", restored.join(", "))
        })
    }

    pub fn format(&mut self, line: &str) -> String {
        let line = normal(line);
        if self.has_dollars {
            return line;
        }
        let items = line
            .split(' ')
            .filter(|item| !item.is_empty())
            .map(|it| format!("${}$", self.formula(it, true)));
        Vec::from_iter(items).join(" ")
    }

    pub fn prose(&mut self, paragraph: &str) -> String {
        let paragraph = normal(paragraph);
        if self.has_dollars {
            return paragraph;
        }
        let paragraph = paragraph.trim_start_matches(['•', '*', ' ']);
        let chunks =
            Vec::from_iter(paragraph.strip_prefix("- ").unwrap_or(paragraph).split_whitespace());
        let marked = chunks.iter().enumerate().map(|(at, chunk)| {
            let [before, core, after] = trimmed(chunk);
            let next = chunks.get(at + 1).copied().filter(|_| after.is_empty());
            let (first, rest) = chunk.split_at(chunk.ceil_char_boundary(1));
            let is_listed = at > 0 && ["of", "is", "or", "and", "either"].contains(&chunks[at - 1])
                || at > 0 && chunks[at - 1].len() == 2 && chunks[at - 1].ends_with(',');
            if is_listed && "#.*?()[]|@+-/<>^_!".contains(first) && matches!(rest, "" | "," | ".") {
                format!("`{first}`{rest}")
            } else if self.is_formula(core, next) {
                let is_in_a_list = core.contains('…') || at > 0 && chunks[at - 1].contains('…');
                format!("{before}${}${after}", self.formula(core, is_in_a_list))
            } else {
                (*chunk).to_owned()
            }
        });
        Vec::from_iter(marked).join(" ")
    }

    fn is_formula(&self, core: &str, next: Option<&str>) -> bool {
        let single = halved(core).filter(|_| self.is_doubled).unwrap_or(core);
        let is_article = single == core
            && next.is_some_and(|next| {
                let is_link =
                    ["and", "or", "is", "are", "of", "has", "consists", "contains"].contains(&next);
                next.starts_with(char::is_alphanumeric) && !is_link
            });
        match single.as_bytes() {
            _ if core.contains(['"', '\'', '“', '‘', '«', '`'])
                || matches!(core, "—" | "–" | "-" | "i.e" | "e.g") =>
            {
                false
            }
            b"a" | b"A" | b"I" => !is_article,
            [letter] | [letter, b'i' | b'j'] if letter.is_ascii_alphabetic() => true,
            _ if single.chars().all(|c| c.is_ascii_alphabetic() || "-/".contains(c))
                && single.len() > 3 =>
            {
                self.names.contains(single)
            }
            _ if single.chars().all(|c| c.is_ascii_alphabetic()) => self.names.contains(single),
            _ => !single
                .split('-')
                .skip(1)
                .any(|word| word.len() > 2 && word.chars().all(|c| c.is_ascii_lowercase())),
        }
    }

    /// In a list such as `a1,…,an`, any letter after a name is an index. Elsewhere only `i` and
    /// `j` are.
    fn formula(&mut self, text: &str, is_in_a_list: bool) -> String {
        let mut rest = halved(text).filter(|_| self.is_doubled).unwrap_or(text);
        let (mut formula, mut has_passed_dots) = (String::new(), false);
        while let Some(first) = rest.chars().next() {
            let run = |text: &str, is_part: fn(char) -> bool| {
                text.len() - text.trim_start_matches(is_part).len()
            };
            let (letters, digits) =
                (run(rest, |c| c.is_ascii_alphabetic()), run(rest, |c| c.is_ascii_digit()));
            let length = if digits > 0 {
                formula += &self.number(&rest[..digits], &formula, &rest[digits..]);
                digits
            } else if letters > 0
                && self.has_lost_indices
                && !matches!(&rest[..letters], "min" | "max" | "gcd" | "mod")
            {
                let is_last = is_in_a_list && (has_passed_dots || !text.contains('…'));
                let (name, length) = indexed(rest, letters, is_last);
                formula += &name;
                length
            } else {
                has_passed_dots |= first == '…';
                let length = letters.max(first.len_utf8());
                formula += &rest[..length];
                length
            };
            rest = &rest[length..];
        }
        formula
    }

    fn number(&mut self, digits: &str, before: &str, after: &str) -> String {
        let is_whole = !before.ends_with(['.', '_', '{', '^']) && !after.starts_with(['.', '^']);
        match digits.parse::<u64>() {
            _ if !is_whole || after.starts_with(",0") => {}
            Ok(103..=109 | 1010..=1018)
                if !self.has_lost_exponents
                    && (before.ends_with(RELATIONS) || before.ends_with(TIMES)) =>
            {
                self.doubts.push(format!("{digits} is meant, and not 10^{}", &digits[2..]))
            }
            _ if !self.has_lost_exponents => {}
            Ok(102..=109 | 1011..=1018 | 1010) => {
                self.restored.insert(digits.to_owned());
                return format!("10^{{{}}}", &digits[2..]);
            }
            Ok(
                1019..=1022
                | 1025..=1099
                | 10100
                | 10200
                | 10500
                | 101000
                | 1010000
                | 10100000
                | 10200000
                | 101000000,
            ) if before.ends_with(RELATIONS) => {
                self.doubts.push(format!("{digits} is meant, and not 10^{}", &digits[2..]))
            }
            Ok(power @ 210..=264) if !matches!(power, 240 | 250 | 255 | 256) => {
                self.doubts.push(format!("{power} is meant, and not 2^{}", power - 200))
            }
            // A fraction loses its bar too.
            Ok(12)
                if before
                    .strip_suffix(['+', '-', '−'])
                    .is_some_and(|it| it.ends_with(char::is_alphabetic)) =>
            {
                self.doubts
                    .push("12 is meant, and not a 1 above a fraction bar and a 2 below".to_owned())
            }
            Ok(2) if before.ends_with(RELATIONS) && after.starts_with(char::is_alphabetic) => {
                let name = &after[..after.ceil_char_boundary(1)];
                self.doubts.push(format!("2*{name} is meant, and not 2^{name}"))
            }
            _ => {}
        }
        digits.to_owned()
    }
}

/// The name at the start of `text` with its indices, and how many bytes they take.
fn indexed(text: &str, letters: usize, is_last_of_a_list: bool) -> (String, usize) {
    let digits = text[letters..].bytes().take_while(u8::is_ascii_digit).count();
    let base = match text.as_bytes()[..letters] {
        _ if is_last_of_a_list && letters > 1 => 1,
        _ if digits > 0 => letters,
        [_, .., b'i', b'j'] => letters - 2,
        [_, .., b'i' | b'j'] => letters - 1,
        _ => return (text[..letters].to_owned(), letters),
    };
    let mut end = letters + digits;
    // The second index of `ai,j`, and the rest of `an−1`.
    match text.as_bytes()[end..] {
        _ if is_last_of_a_list => {
            end += text[end..]
                .find(|c| RELATIONS.contains(&c) || " )".contains(c))
                .unwrap_or(text.len() - end)
        }
        [b',', b'j' | b'1'..=b'9', ref more @ ..]
            if more.first().is_none_or(|it| !it.is_ascii_alphanumeric()) =>
        {
            end += 2
        }
        _ => {}
    }
    (format!("{}_{{{}}}", &text[..base], &text[base..end]), end)
}
