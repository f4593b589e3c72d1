//! Between a table and the text that a solution reads.

mod explain;
mod read;
mod value;
mod write;

pub use read::read;
pub use value::decimal;
pub use write::write;
