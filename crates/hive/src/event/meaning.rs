//! What Hive's events mean to a reader that knows no engine.

use std::mem::discriminant;

use movelab_engine::{Activity, Consequence, CopyReason, Decision, Notice, StayReason, Vocabulary};

use super::{Fact, NotModelled, Question, Swallowed, Upkeep, WorkKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Hive;

impl Vocabulary for Hive {
    type Action = WorkKind;
    type Question = Question;
    type Fact = Fact;

    #[inline]
    fn activity(action: &WorkKind) -> Option<Activity> {
        use WorkKind::*;
        Some(match action {
            MakeStaging => Activity::MakeStaging,
            RemoveStaging => Activity::RemoveStaging,
            ClearOldData | DeleteTarget | DropData | Truncate => Activity::RemoveOldData,
            Inherit => Activity::Inherit,
            Distcp => Activity::Distcp,
            _ => return None,
        })
    }

    fn consequence(Decision { question, answer }: &Decision<Question>) -> Option<Consequence<'_>> {
        use Consequence::*;
        use Question::*;
        Some(match (question, *answer) {
            (StagesInsideTarget { target, staging, .. }, _) => Stages { target, staging },
            (MergeIsOn { .. }, goes_on) => Merge { goes_on, small_size: None },
            (FilesAreSmall { average_limit, .. }, goes_on) => {
                Merge { goes_on, small_size: average_limit.value.try_into().ok() }
            }

            (SourceInsideTarget { .. }, true) => Copies(CopyReason::StagingInside),
            (CopiesForOwner { .. }, true) => Copies(CopyReason::Owner),
            (DifferentZones { .. }, true) => Copies(CopyReason::DifferentZones),
            (DifferentFileSystems { .. }, true) => Copies(CopyReason::DifferentFileSystems),

            (DistcpSkips { .. }, true) => KeepsOldData(StayReason::TakenForCopy),
            // Where the statement says `OVERWRITE`, only a load that runs as a job comes here without it.
            (Replaces { overwrite: false, .. }, _) => KeepsOldData(StayReason::LoadedByJob),
            (ClearsOldData { .. }, false) => KeepsOldData(StayReason::UnknownPartition),
            (DeletesTargetFirst { source_inside: true, .. }, _) => KeepsOldData(StayReason::StagingInside),
            (DropRemovesFiles { name, location, .. }, false) => KeepsFiles { name, location },

            (InheritsPermissions { permission_source, .. }, _) => Inherits(permission_source.as_deref()),

            (CreatesParents { .. }, false) => LeavesParentsMissing,
            (ScratchRootIsOpen { path, .. }, false) => Refuses(Some(path)),
            (CopiesForOwner { wanted, runs_as, .. }, false) if *runs_as != wanted.value => Refuses(None),
            (AllowsOnlyDynamicColumns { .. } | ChecksumsMatch { .. }, false) => Refuses(None),
            (ZoneBlocksDrop { .. }, true) => Refuses(None),
            _ => return None,
        })
    }

    fn notice(fact: &Fact) -> Option<Notice<'_>> {
        Some(match fact {
            Fact::Set { key, value, .. } => Notice::Set { key, value },
            Fact::NotModelled(NotModelled::Statement(unplayed)) => Notice::Unplayed(unplayed),
            Fact::Catalog(change) => Notice::Catalog(change),
            Fact::Swallowed { what: Swallowed::ClearingOldData | Swallowed::DroppingData, error, .. } => {
                Notice::RemovalFailed(error)
            }
            Fact::Upkeep(Upkeep::Overlooked { unread, bytes, .. }) => {
                Notice::LeftUnread { paths: unread, bytes: *bytes }
            }
            Fact::Upkeep(Upkeep::AntiJoinFilters { paths, bytes, .. }) => {
                Notice::FilteredOut { paths, bytes: *bytes }
            }
            Fact::DistcpMissing | Fact::DistcpIncompatible => Notice::DistcpMissing,
            Fact::DistcpFailed { error } => Notice::DistcpFailed(error),
            Fact::SyntaxRefused { .. } => Notice::NotCompiled,
            Fact::Failed { message, cause } => Notice::Failed { message, cause: cause.as_ref() },
            _ => return None,
        })
    }

    fn is_same_question(one: &Question, other: &Question) -> bool {
        discriminant(one) == discriminant(other)
    }

    /// Only some versions have a scratch root: making it is routine, and so is finding it open.
    fn is_turn(decision: &Decision<Question>) -> bool {
        match decision.question {
            Question::LiftsUmask { is_scratch_root: true, .. } => false,
            Question::ScratchRootIsOpen { .. } => !decision.answer,
            _ => decision.answer,
        }
    }
}
