//! Words that promise something about the input, where the grammar could not read them.

use crate::draft::mentions;
use crate::token::Words;

/// These may promise anything. A story uses them too freely for that.
const VAGUE: &str = "guarantee|guaranteed|guarantees|always|never|must|cannot|exceed|exceeds|\
    at+least|at+most|up+to|no|none|not|doesn't|don't|valid|correct|only|exists|exist|random|\
    randomly|encoded|encrypted|hexadecimal|except|other+than|exactly|once|<|≤|≠|>|≥|∈|≡|\
    is+the+largest|is+the+smallest|is+the+minimum|is+the+maximum|is+the+greatest|fits+in|fit+in|\
    fits+into|divides|divided+by|same+parity|perfect+square|nonzero|non-zero";
const IDLE: [&str; 3] =
    ["only line|integer|one|a|the", "not necessarily", "no spaces|whitespaces|separators|leading"];

const DISTINCT: &str = "distinct|different|unique|no+two|are+distinct|are+different|are+unique|\
    are+all+distinct|are+all+different|are+pairwise|without+repetitions|without+repetition";
/// Each of these is kept by a line of the spec that has one of the texts beside it.
const STRUCTURES: [(&str, &[&str]); 11] = [
    (DISTINCT, &["distinct(", "permutation(", "simple(", "tree("]),
    ("permutation|permutations", &["permutation("]),
    ("tree|trees|forest", &["tree(", "< i", "<= i-1"]),
    (
        "connected+graph|connected+undirected|connected+weighted|connected+simple|is+connected|\
         can+be+reached|reachable+from",
        &["connected(", "tree("],
    ),
    (
        "simple+graph|simple+undirected|simple+directed|simple+connected|acyclic|bipartite|cactus|\
         planar",
        &["simple(", "acyclic(", "distinct("],
    ),
    (
        "sorted|increasing|decreasing|ascending|descending|non-decreasing|non-increasing|\
         chronological|<+…|≤+…",
        &["sorted(", "[i+1]", "[i-1]"],
    ),
    ("convex|polygon|clockwise|counterclockwise|counter-clockwise|collinear", &["convex("]),
    (
        "prime|coprime|palindrome|symmetric|balanced|regular",
        &["prime(", "gcd(", "balanced(", "[j][i]"],
    ),
    (
        "even+integer|odd+integer|even+number|odd+number|is+even|is+odd|even+length|odd+length|\
         divisible|multiple+of",
        &["%"],
    ),
    ("is+the+parent|is+a+parent|is+a+child|is+the+child", &["distinct(", "< i", "<= i"]),
    ("power+of+two|powers+of+two", &["popcount("]),
];

/// Whether the next word may promise anything at all.
pub fn is_vague_promise(words: Words) -> bool {
    words.sees(VAGUE) && !words.sees_any(&IDLE)
}

/// Whether the next word promises a structure that none of these `lines` of a spec gives. Two of the
/// `names` beside the word are also distinct if a line keeps them apart.
pub fn is_open_promise(words: Words, lines: &[&str], names: &[&str]) -> bool {
    let parts_two = |line: &&str| {
        names.iter().filter(|name| mentions(line, name)).count() > 1
            && (line.contains("!=") || line.contains(" < "))
    };
    let is_kept =
        |signs: &[&str]| signs.iter().any(|sign| lines.iter().any(|line| line.contains(sign)));
    let is_open = STRUCTURES.iter().any(|(pattern, signs)| words.sees(pattern) && !is_kept(signs));
    is_open && !(words.sees(DISTINCT) && lines.iter().any(parts_two))
}
