//! Each test asserts the known minimum. Where several inputs are as small, it asserts their size.

mod any_text;
mod dependent;
mod formats;
mod support;
