//! The `FROM` clause of a query with joins. Their kinds and their order decide which become map joins.

use super::query::{Scan, filter};
use super::spelling::when;
use crate::{JoinKind, Reducers, Stage};

/// What can stand after `FROM`.
#[derive(Default)]
struct Rows {
    text: String,
    /// If it is a join, the number in the name of its key.
    key: Option<usize>,
    /// The number in the alias of its first table.
    first: usize,
}

/// With the conditions for `WHERE`. A shuffle that comes last is left to the query around it.
pub(super) fn print(scans: &[Scan], flow: &[Stage]) -> (String, Vec<String>) {
    let last = flow.iter().rposition(|stage| *stage != Stage::FewRows).unwrap_or(0);
    let is_left_out = matches!(flow.get(last), Some(Stage::Shuffle(_)));
    let flow = flow.get(..last + usize::from(!is_left_out)).unwrap_or_default();
    let is_flat = flow.iter().skip(1).zip([false, true].iter().cycle()).all(|(stage, is_join)| match stage {
        Stage::Join(join) => *is_join && !join.tests_expression && !join.kind.keeps_right(),
        Stage::Scan { .. } => !is_join,
        _ => false,
    });
    let is_padded = |scan: usize| matches!(flow.get(scan + 1), Some(Stage::Join(it)) if it.kind.keeps_left());
    let (mut stack, mut scans, mut conditions, mut count) = (Vec::<Rows>::new(), scans.iter(), Vec::new(), 0);
    for (index, stage) in flow.iter().enumerate() {
        let mut pop = || stack.pop().unwrap_or_default();
        let (mut key, mut first) = (None, count + 1);
        let table = match stage {
            Stage::Scan { .. } => match scans.next() {
                // A `WHERE` on the side that is padded may make the join an inner one.
                Some(scan) if is_flat && scan.is_plain && !is_padded(index) || scan.conditions.is_empty() => {
                    conditions.extend(
                        scan.conditions.iter().map(|condition| format!("t{}.{condition}", count + 1)),
                    );
                    scan.table.clone()
                }
                Some(scan) => format!("(SELECT * FROM {} {})", scan.table, filter(&scan.conditions)),
                None => continue,
            },
            Stage::Constants => "(SELECT NULL)".to_owned(),
            Stage::FewRows => continue,
            Stage::Shuffle(_) if flow.get(index + 1) == Some(&Stage::FewRows) => {
                format!("(SELECT count(*) FROM {})", pop().text)
            }
            // Shuffles in a row count as their last, which keeps the text shallow.
            Stage::Shuffle(_) if matches!(flow.get(index + 1), Some(Stage::Shuffle(_))) => continue,
            Stage::Shuffle(Reducers::Single) => format!("(SELECT * FROM {} ORDER BY rand())", pop().text),
            Stage::Shuffle(_) => format!("(SELECT DISTINCT * FROM {})", pop().text),
            Stage::Union => {
                let (right, left) = (pop().text, pop().text);
                format!("(SELECT * FROM {left} UNION ALL SELECT * FROM {right})")
            }
            Stage::Join(join) if join.tests_expression => {
                let (right, left) = (pop().text, pop().text);
                format!("(SELECT * FROM {left} WHERE rand() IN (SELECT * FROM {right}))")
            }
            Stage::Join(join) => {
                let (right, left) = (pop(), pop());
                let number = *key.insert(left.key.filter(|_| join.has_same_keys).unwrap_or(index));
                let kind = match join.kind {
                    JoinKind::Inner if join.has_keys => "",
                    JoinKind::Inner => "CROSS ",
                    JoinKind::Left => "LEFT ",
                    JoinKind::Right => "RIGHT ",
                    JoinKind::Full => "FULL ",
                };
                first = left.first;
                let on = format!(" ON t{first}.k{number} = t{}.k{number}", right.first);
                let right = if right.key.is_some() { format!("({})", right.text) } else { right.text };
                format!("{} {kind}JOIN {right}{}", left.text, when(join.has_keys, &on))
            }
        };
        count += usize::from(key.is_none());
        stack.push(Rows {
            text: if key.is_some() { table } else { format!("{table} t{count}") },
            key,
            first,
        });
    }
    (stack.pop().unwrap_or_default().text, conditions)
}
