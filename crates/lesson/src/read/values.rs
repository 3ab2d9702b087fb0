//! The values that lessons and progress files have in common.

use movelab_scenario::Field;

use crate::{LessonError, Problem};

pub(crate) type Result<T> = std::result::Result<T, LessonError>;

pub(crate) const FORMAT: u64 = 1;

/// Comes first: another kind of file, or a newer format, has keys that would be called misspelt.
pub(crate) fn check_format(root: &Field<'_>, key: &'static str) -> Result<()> {
    let members = root.table()?;
    let field =
        members.iter().find(|field| field.name == key).ok_or_else(|| Problem::OtherKind(key).in_file())?;
    match field.whole_number(FORMAT)? {
        FORMAT => Ok(()),
        newer => Err(Problem::NewerFormat(newer).at(field)),
    }
}

/// The items of a list. A single value is a list of one, and an absent key an empty list.
pub(crate) fn items<'a>(field: Option<&Field<'a>>, least: usize, most: usize) -> Result<Vec<Field<'a>>> {
    let Some(field) = field else { return Ok(Vec::new()) };
    let items = field.items().unwrap_or_else(|| vec![field.clone()]);
    if (least..=most).contains(&items.len()) {
        Ok(items)
    } else {
        Err(Problem::Count { least, most }.at(field))
    }
}

pub(crate) fn texts(field: Option<&Field<'_>>) -> Result<Vec<String>> {
    Ok(field.map(|field| field.list(Field::text)).transpose()?.unwrap_or_default())
}

/// A number from 1 to `count`, as an index from 0.
pub(crate) fn index(field: &Field<'_>, count: usize) -> Result<usize> {
    let index = usize::try_from(field.whole_number(1)? - 1).ok().filter(|index| *index < count);
    index.ok_or_else(|| Problem::OutOfRange(count).at(field))
}
