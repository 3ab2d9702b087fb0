//! The loss when a script empties a table, and the statement that would fill it again is refused without a run.

use movelab_findings::FindingKind;
use movelab_findings::words::finding_title;
use movelab_hdfs::settings::TRASH_INTERVAL;
use movelab_sql::StatementKind;

use crate::plan::Planned;
use crate::setup::Setup;
use crate::words::found;
use crate::{Found, Replaces, Row, Words};

/// For the last of these statements.
pub(crate) fn loss(setup: &Setup, plans: &[Planned], rows: &[Row]) -> Option<Found> {
    let (refused, earlier) = plans.split_last()?;
    let has_trash = || setup.setting(&TRASH_INTERVAL).parse().is_ok_and(|minutes: f64| minutes > 0.0);
    if refused.refusal.is_none() || refused.gap.is_some() || has_trash() {
        return None;
    }
    let changes_files = |row: &Row| {
        row.effect.as_ref().is_some_and(|it| it.files > 0 || matches!(it.replaces, Replaces::Data { .. }))
    };
    let shares_target = |other: &Planned| other.targets.iter().any(|it| refused.targets.contains(it));
    let (clearing, row) =
        earlier.iter().zip(rows).rfind(|(it, row)| shares_target(it) && changes_files(row))?;
    let clears_table = match &clearing.statement.as_ref()?.kind {
        StatementKind::Truncate { partition, .. } => partition.is_empty(),
        kind => matches!(kind, StatementKind::DropTable { .. }),
    };
    let Replaces::Data { bytes, .. } = row.effect.as_ref().filter(|_| clears_table)?.replaces else {
        return None;
    };
    let (kind, table) = (FindingKind::DataLost, row.target.as_ref()?);
    let why = Words::new(|lang| found::stays_empty(lang, row.line, movelab_text::size(bytes), table));
    let loss = Found::new(kind.name(), "ThenFailed".into(), |lang| finding_title(lang, kind), why);
    Some(Found { was_searched: true, ..loss })
}
