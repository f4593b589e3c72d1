//! A statement in any of its forms becomes sections of paragraphs, and samples.
//!
//! In a paragraph, a formula is LaTeX between dollar signs and a literal stands between backticks.

mod drawn;
mod html;
mod markdown;
mod pasted;
mod sample;
mod unflatten;

const LONGEST_TEXT: usize = 200_000;

/// One of a statement's examples.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sample {
    /// It ends with a line break.
    pub input: String,
    /// `None` if the statement has none, or if it cannot be told from the text after it.
    pub output: Option<String>,
}

#[derive(Debug, Clone, PartialEq)]
pub enum Paragraph {
    Prose(String),
    /// Lines that are set apart as they are, such as a format or a sample.
    Block(String),
}

#[derive(Default)]
pub struct Page {
    /// The lines around each mention of a limit, wherever on the page it is.
    pub limits: String,
    /// The story, which comes before the constraints and the input.
    pub legend: Vec<Paragraph>,
    pub constraints: Vec<Paragraph>,
    pub input: Vec<Paragraph>,
    pub output: Vec<Paragraph>,
    /// The notes after the samples.
    pub afterword: Vec<Paragraph>,
    pub samples: Vec<Sample>,
    /// The number in the heading of each sample's input so far.
    numbers: Vec<Option<u32>>,
    pub has_interaction: bool,
    pub has_several_problems: bool,
    /// What the user should know about how it was read.
    pub notes: Vec<String>,
    /// Numbers such as `230`, which may have been powers.
    pub doubts: Vec<String>,
}

#[derive(Debug, Clone, Copy, PartialEq)]
enum Section {
    Legend,
    Constraints,
    Input,
    Output,
    Interaction,
    Examples,
    /// Each has the number of its sample, if the heading gives one.
    SampleInput(Option<u32>),
    SampleOutput(Option<u32>),
    Notes,
    Other,
}

impl Paragraph {
    pub fn text(&self) -> &str {
        let (Self::Prose(text) | Self::Block(text)) = self;
        text
    }
}

impl Section {
    /// The section that this line is the heading of.
    fn headed(line: &str, current: Self) -> Option<Self> {
        // USACO says in brackets where the input comes from.
        let line = line
            .split_once(" (")
            .filter(|_| line.trim_end().ends_with("):"))
            .map_or(line, |it| it.0);
        let line = Some(line.trim()).filter(|line| line.len() < 40)?.to_lowercase();
        let line = line.trim_end_matches("copy").trim_end_matches([':', ' ']);
        let title = line.trim_end_matches(|c: char| c.is_ascii_digit() || " #".contains(c));
        let is_sample = title != line
            || matches!(current, Self::Examples | Self::SampleInput(_) | Self::SampleOutput(_));
        let number = line[title.len()..].trim_matches([' ', '#']).parse().ok();
        Some(match title {
            "sample input" | "example input" | "input example" => Self::SampleInput(number),
            "sample output" | "example output" | "output example" => Self::SampleOutput(number),
            "input" if is_sample => Self::SampleInput(number),
            "output" if is_sample => Self::SampleOutput(number),
            "problem statement" | "statement" | "problem" | "description" | "story" | "task" => {
                Self::Legend
            }
            "constraints" | "constraint" | "constrains" | "limits" => Self::Constraints,
            "input" | "inputs" | "input format" | "input specification" => Self::Input,
            "output" | "outputs" | "print" | "output format" | "output specification" => {
                Self::Output
            }
            "interaction" | "input and output" => Self::Interaction,
            "example" | "examples" | "sample" | "samples" | "sample tests" => Self::Examples,
            "note" | "notes" | "notice" | "hint" => Self::Notes,
            "explanation" | "scoring" | "subtasks" => Self::Other,
            "partial score" | "partial scores" | "subscores" | "hacks" => Self::Other,
            _ => return None,
        })
    }
}

impl Page {
    /// `None` if plain text is far longer than a statement with large samples.
    pub fn of(text: &str) -> Option<Self> {
        let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n");
        let is_marked = |line: &str| {
            line.starts_with("```")
                || line.trim_start_matches('#').starts_with(' ')
                    && line.starts_with('#')
                    && Section::headed(line.trim_start_matches('#'), Section::Legend).is_some()
        };
        if text.trim_start().starts_with('<') && !text.lines().any(is_marked) {
            Some(Self::of_paragraphs(html::paragraphs(&text)))
        } else if text.lines().any(is_marked) {
            (text.len() <= LONGEST_TEXT)
                .then(|| Self::of_paragraphs(html::paragraphs(&markdown::to_html(&text))))
        } else {
            (text.len() <= LONGEST_TEXT).then(|| pasted::page(&text))
        }
    }

    /// A page that holds nothing else yet. Each problem has one box of limits.
    fn with_limits(lines: &[&str]) -> Self {
        let lower = Vec::from_iter(lines.iter().map(|line| line.to_lowercase()));
        let is_box =
            |it: &&String| it.starts_with("time limit:") || it.starts_with("time limit per");
        let places = (0..lines.len())
            .filter(|&at| lower[at].contains("time limit") || lower[at].contains("memory limit"));
        let near =
            places.take(8).flat_map(|at| lines[at..].iter().take(3)).filter(|it| it.len() < 1000);
        let limits = Vec::from_iter(near.copied()).join(" ");
        Self {
            limits,
            has_several_problems: lower.iter().filter(is_box).count() > 1,
            ..Self::default()
        }
    }

    fn of_paragraphs(paragraphs: Vec<Paragraph>) -> Self {
        let mut page = Self::with_limits(&Vec::from_iter(paragraphs.iter().map(Paragraph::text)));
        let mut section = Section::Legend;
        for paragraph in paragraphs {
            match &paragraph {
                Paragraph::Prose(text) if let Some(next) = Section::headed(text, section) => {
                    section = page.open(next)
                }
                _ => page.add(section, paragraph),
            }
        }
        // Some archives hold the input and the output twice.
        let Self { legend, input, output, .. } = &mut page;
        if let Some(again) = legend.iter().rposition(|it| Some(it) == input.first()) {
            legend.truncate(again);
        }
        legend.retain(|paragraph| output.first() != Some(paragraph));
        page
    }

    /// A later heading wins. The first `Input` of a page may be that of its box of limits.
    fn open(&mut self, section: Section) -> Section {
        let is_limit = |all: &[Paragraph]| {
            all.len() < 3
                && all
                    .iter()
                    .take(1)
                    .all(|it| it.text().starts_with("st") || it.text().ends_with(".txt"))
        };
        match section {
            Section::Input if is_limit(&self.input) => self.legend.append(&mut self.input),
            Section::Input => self.has_several_problems |= !self.samples.is_empty(),
            Section::Interaction => self.has_interaction = true,
            Section::SampleInput(number) => self.numbers.push(number),
            _ => {}
        }
        if section == Section::Input && self.input.is_empty() {
            self.legend.append(&mut self.output);
        }
        section
    }

    fn add(&mut self, section: Section, paragraph: Paragraph) {
        let lines = |text: &str| {
            let lines =
                text.trim_matches('\n').lines().map(|line| line.trim_end().to_owned() + "\n");
            String::from_iter(lines).replace('\u{a0}', " ")
        };
        match (section, paragraph) {
            (Section::Legend, paragraph) => self.legend.push(paragraph),
            (Section::Constraints, paragraph) => self.constraints.push(paragraph),
            (Section::Input, paragraph) => self.input.push(paragraph),
            (Section::Output, paragraph) => self.output.push(paragraph),
            (Section::Notes, paragraph) => self.afterword.push(paragraph),
            // In a table, both headings come before the input.
            (Section::SampleInput(_) | Section::SampleOutput(_), Paragraph::Block(text))
                if self.samples.len() < self.numbers.len() =>
            {
                self.samples.push(Sample { input: lines(&text), output: None });
                self.numbers.drain(self.samples.len() - 1..self.numbers.len() - 1);
            }
            // Some archives give all the inputs first, and label an explanation as an output too.
            (Section::SampleOutput(number), Paragraph::Block(text)) => {
                let mut samples = self.samples.iter_mut().zip(&self.numbers).rev();
                if let Some((sample, _)) =
                    samples.find(|(_, own)| number.is_none() || **own == number)
                {
                    sample.output.get_or_insert_with(|| lines(&text));
                }
            }
            _ => {}
        }
    }
}
