//! Putting results into place: `MoveTask` and the functions under it.

mod copy;
mod copy_files;
mod load;
mod move_file;
mod move_task;
mod old_data;
mod planned_moves;
mod replace_files;

pub(crate) use load::Load;

/// How a source is moved.
#[derive(Clone, Copy)]
pub(crate) struct MoveOptions {
    pub replace: bool,
    /// The statement says `LOCAL`.
    pub local_source: bool,
}
