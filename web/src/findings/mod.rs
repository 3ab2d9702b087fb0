//! What a run means, on the page: its cost, its findings and their fixes, and comparisons.

mod compare;
pub mod comparison;
mod cost;
pub mod engines;
pub mod fixes;
mod list;
mod tried;
pub mod versions;
pub mod what_if;

pub use compare::CompareButton;
pub use cost::{CostTiles, cost_tiles};
pub use fixes::FixList;
pub use list::{Findings, finding_row, kind_tag};
pub use what_if::offered_what_ifs;

use crate::form::Form;
use crate::state::Action;

/// Makes this the Lab's scenario, as one change to undo, and keeps the user's place in the run.
pub fn replace_scenario(form: &Form, text: &str) {
    for action in [Action::Settle, Action::TypeText(text.into()), Action::Settle] {
        form.dispatcher.dispatch(action);
    }
}
