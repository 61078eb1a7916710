//! The manuals, lessons and diagnoses say what is so.

mod console;
mod diagnoses;
mod edited;
mod lessons;
mod links;
mod page;
mod picture;
mod slips;
