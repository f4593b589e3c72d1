//! The tokens of a LaTeX formula.

use super::lexer::{Lexer, run};
use super::{Gap, Kind};

/// Each sign, and the commands that stand for it.
const SIGNS: [(&str, &str); 22] = [
    ("≤", "le leq leqq leqslant"),
    ("≥", "ge geq geqq geqslant"),
    ("<", "lt"),
    (">", "gt"),
    ("≠", "ne neq"),
    ("≡", "equiv"),
    ("∈", "in"),
    ("∉", "notin"),
    ("×", "times cdot ast"),
    ("/", "div"),
    ("%", "bmod mod pmod %"),
    ("…", "dots ldots cdots vdots dotsc dotsb ddots"),
    ("|", "vert lvert rvert mid |"),
    ("⇒", "Rightarrow implies to rightarrow Longrightarrow"),
    ("∑", "sum Sigma"),
    ("frac", "frac dfrac tfrac cfrac"),
    ("⌊", "lfloor"),
    ("⌋", "rfloor"),
    ("⌈", "lceil"),
    ("⌉", "rceil"),
    ("{", "{ lbrace"),
    ("}", "} rbrace"),
];
const BLANKS: &str = ", ; : quad qquad space enspace thinspace \\";
/// These change only the look of what follows.
const STYLES: &str = "! big Big bigl bigr Bigl Bigr bigg displaystyle textstyle limits rm it bf \
    mathbf mathit boldsymbol bm mathrm mathsf operatorname small large bold";
const WORDS: [&str; 8] = ["or", "and", "if", "for", "all", "is", "where", "each"];

fn is_among(command: &str, commands: &str) -> bool {
    commands.split(' ').any(|it| it == command)
}

/// What stands between the braces at the start of `text`, and the length of the whole.
fn argument(text: &str) -> (&str, usize) {
    let inside = text.trim_start().strip_prefix('{').and_then(|rest| rest.split_once('}'));
    inside.map_or(("", 0), |(inside, rest)| (inside, text.len() - rest.len()))
}

impl Lexer {
    pub(super) fn formula(&mut self, mut text: &str) {
        let (mut depth, mut script_depth) = (0_u32, None);
        while let Some(first) = text.chars().next() {
            let is_script = self
                .tokens
                .last()
                .is_some_and(|last| last.kind == Kind::Sign && matches!(&*last.text, "_" | "^"));
            let length = match first {
                '~' => self.blank(Gap::Blank, 1),
                _ if first.is_whitespace() => self.blank(Gap::Unseen, first.len_utf8()),
                '\\' => 1 + self.command(&text[1..]),
                '0'..='9' => self.number(text, depth == 0 && !is_script),
                _ if first.is_alphabetic() => {
                    let letters = run(text, char::is_alphabetic);
                    let is_plain = script_depth.is_none();
                    let rest =
                        run(&text[letters..], |c| c == '\'' || is_plain && c.is_ascii_digit());
                    let name = &text[..if is_script { first.len_utf8() } else { letters + rest }];
                    let is_word = WORDS.contains(&name) && is_plain;
                    self.push(if is_word { Kind::Word } else { Kind::Name }, name);
                    name.len()
                }
                _ => self.sign(text),
            };
            if matches!(first, '{' | '(' | '[') || text.starts_with("\\{") {
                script_depth = script_depth.or(is_script.then_some(depth));
                depth += 1;
            } else if matches!(first, '}' | ')' | ']') || text.starts_with("\\}") {
                depth = depth.saturating_sub(1);
                script_depth = script_depth.filter(|&outer| outer < depth);
            }
            text = &text[length..];
        }
    }

    pub(super) fn blank(&mut self, gap: Gap, length: usize) -> usize {
        self.gap = self.gap.filter(|&wider| wider > gap).or(Some(gap));
        length
    }

    /// Reads a group whose braces only say how far a style goes, and gives its length.
    fn styled(&mut self, text: &str) -> usize {
        let (inside, length) = argument(text);
        if inside.contains('{') {
            return 0;
        }
        self.formula(inside);
        length
    }

    /// Reads what follows a backslash, and gives its length.
    fn command(&mut self, text: &str) -> usize {
        let name = &text[..run(text, |c| c.is_ascii_alphabetic()).max(text.ceil_char_boundary(1))];
        let (argument, length) = argument(&text[name.len()..]);
        let argument = argument.replace('\\', "");
        match name {
            _ if let Some((sign, _)) = SIGNS.iter().find(|sign| is_among(name, sign.1)) => {
                self.push(Kind::Sign, sign)
            }
            _ if name.trim().is_empty() || is_among(name, BLANKS) => self.gap = Some(Gap::Blank),
            "hspace" | "phantom" | "hphantom" => {
                return self.blank(Gap::Blank, name.len() + length);
            }
            "color" | "textcolor" => {
                return name.len() + length + self.styled(&text[name.len() + length..]);
            }
            "texttt" | "mathtt" | "tt" if length > 0 => {
                self.literal(&argument.replace('$', ""));
                return name.len() + length;
            }
            "text" | "textrm" | "textit" | "textbf" | "mbox" | "mathrm" if length > 0 => {
                let is_name = argument.chars().all(|c| c.is_alphanumeric() || "_{".contains(c))
                    && !WORDS.contains(&&*argument);
                if is_name {
                    return name.len() + self.styled(&text[name.len()..]);
                }
                self.text(&argument);
                return name.len() + length;
            }
            "left" | "right" => {}
            _ if is_among(name, STYLES) => return name.len() + self.styled(&text[name.len()..]),
            "not" if text[name.len()..].trim_start().starts_with("\\in") => {
                self.push(Kind::Sign, "∉");
                return text.find("in").unwrap_or_default() + 2;
            }
            "not" if text[name.len()..].trim_start().starts_with('=') => {
                self.push(Kind::Sign, "≠");
                return text.find('=').unwrap_or_default() + 1;
            }
            "min" | "max" | "gcd" => self.push(Kind::Name, name),
            "ell" => self.push(Kind::Name, "l"),
            _ if is_among(name, "alpha beta gamma delta lambda mu pi sigma tau theta") => {
                self.push(Kind::Name, name)
            }
            "forall" => ["for", "all"].into_iter().for_each(|word| self.push(Kind::Word, word)),
            "lor" | "vee" => self.push(Kind::Word, "or"),
            "land" | "wedge" => self.push(Kind::Word, "and"),
            _ => self.push(Kind::Sign, &format!("\\{name}")),
        }
        name.len()
    }
}
