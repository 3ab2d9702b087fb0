//! A whole run as a document: for a terminal, to print, or to paste into a ticket.

pub mod handout;
mod markdown;
mod terminal;

pub use markdown::markdown;
pub use terminal::report;

movelab_text::messages! {
    pub untitled = "Untitled scenario", "未命名场景";
}
