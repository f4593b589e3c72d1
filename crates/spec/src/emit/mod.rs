//! Writes a spec as a validator in C++. It accepts just the texts that the spec itself would write.
//!
//! Each value is a member, with a subscript for each list that it is in. `read` follows the layout,
//! and `check` then follows the rules. `runtime.cpp` holds what they call.

mod checking;
mod code;
mod expression;
mod reading;

use crate::Spec;
use code::{Code, quoted};

/// A part that starts with a line `//: name` is written only where that name is used.
const RUNTIME: &str = include_str!("runtime.cpp");

const HEADER: &str = "\
// A validator that cairn wrote from the spec below. It reads one input from stdin, and needs GCC or
// Clang for a 64-bit system. It exits as testlib does, with 0 for a valid input and 3 for any other.
// If KATTIS is defined, it exits with 42 and 43.
";

pub fn validator(spec: &Spec, groups: &[(&str, &Spec)]) -> String {
    let mut own = structure("Input", spec);
    let mut choices = String::new();
    for (number, (name, group)) in (1..).zip(groups) {
        own += &structure(&format!("Group{number}"), group);
        choices +=
            &format!("    if (group == {}) return validate<Group{number}>();\n", quoted(name));
    }
    own += &match groups {
        [] => "int main() {\n".to_owned(),
        _ => format!(
            "int main(int count, char **arguments) {{\n    \
             std::string group = group_among({{arguments, arguments + count}});\n{choices}"
        ),
    };
    format!("{HEADER}{}\n{own}    return validate<Input>();\n}}\n", runtime_for(&own))
}

/// A part uses only those before it.
fn runtime_for(code: &str) -> String {
    let mut parts = RUNTIME.split("\n//: ");
    let (core, mut wanted) = (parts.next().unwrap_or_default(), String::new());
    for (name, part) in
        Vec::from_iter(parts.filter_map(|part| part.split_once('\n'))).into_iter().rev()
    {
        let lines = code.lines().chain(wanted.lines()).filter(|it| !it.trim().starts_with("//"));
        let mut words = lines.flat_map(|it| it.split(|c: char| !c.is_alphanumeric() && c != '_'));
        if words.any(|word| word == name) {
            wanted = format!("\n{part}{wanted}");
        }
    }
    format!("{core}{wanted}")
}

fn structure(name: &str, spec: &Spec) -> String {
    // A backslash at the end of a comment would swallow the next line, and so would its trigraph.
    let comment = |line: &String| {
        let line = line.replace(char::is_control, " ").replace("??/", "?? /");
        format!("// {line}").trim_end_matches(|c: char| c == '\\' || c.is_whitespace()).to_owned()
            + "\n"
    };
    let source =
        String::from_iter(spec.spec.lines.iter().filter(|it| !it.trim().is_empty()).map(comment));
    let mut code = Code::new(spec);
    let members = code.members();
    let read = code.function("void read()", |code| code.nodes(&spec.model.layout));
    let check = code.function("void check() const", |code| code.check(crate::model::ROOT));
    format!("{source}struct {name} {{\n{members}\n{read}\n{check}}};\n\n")
}
