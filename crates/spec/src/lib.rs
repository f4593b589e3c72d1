//! The input language. It opens no file and starts no process.

pub mod cuts;
