//! A statement in any of its forms becomes sections of paragraphs, and samples.
//!
//! In a paragraph, a formula is LaTeX between dollar signs and a literal stands between backticks.

mod drawn;
mod html;
mod markdown;
mod pasted;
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
    /// What comes before the constraints and the input: the limits and the story.
    pub legend: Vec<Paragraph>,
    pub constraints: Vec<Paragraph>,
    pub input: Vec<Paragraph>,
    pub output: Vec<Paragraph>,
    pub samples: Vec<Sample>,
    /// How many headings of a sample's output there have been.
    outputs: usize,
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
    SampleInput,
    SampleOutput,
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
        let line = Some(line.trim()).filter(|line| line.len() < 40)?.to_lowercase();
        let line = line.trim_end_matches("copy").trim_end_matches([':', ' ']);
        let title = line.trim_end_matches(|c: char| c.is_ascii_digit() || " #".contains(c));
        let is_sample = title != line
            || matches!(current, Self::Examples | Self::SampleInput | Self::SampleOutput);
        Some(match title {
            "sample input" | "example input" | "input example" => Self::SampleInput,
            "sample output" | "example output" | "output example" => Self::SampleOutput,
            "input" if is_sample => Self::SampleInput,
            "output" if is_sample => Self::SampleOutput,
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
            "note" | "notes" | "notice" | "hint" | "explanation" | "scoring" | "subtasks" => {
                Self::Other
            }
            "partial score" | "partial scores" | "subscores" | "hacks" => Self::Other,
            _ => return None,
        })
    }
}

/// Each problem has one box of limits.
fn has_several_problems<'a>(lines: impl Iterator<Item = &'a str>) -> bool {
    let is_limit =
        |line: &String| line.starts_with("time limit:") || line.starts_with("time limit per");
    lines.map(str::to_lowercase).filter(is_limit).count() > 1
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

    fn of_paragraphs(paragraphs: Vec<Paragraph>) -> Self {
        let has_several_problems = has_several_problems(paragraphs.iter().map(Paragraph::text));
        let mut page = Self { has_several_problems, ..Self::default() };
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
            Section::SampleOutput => self.outputs += 1,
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
            (Section::SampleInput, Paragraph::Block(text)) => {
                self.samples.push(Sample { input: lines(&text), output: None })
            }
            (Section::SampleOutput, Paragraph::Block(text)) => {
                // Some archives give all the inputs first.
                if let Some(sample) = self.samples.get_mut(self.outputs - 1) {
                    sample.output.get_or_insert_with(|| lines(&text));
                }
            }
            _ => {}
        }
    }
}
