//! The name and the paths of each event. Positions are made of these, so the names must not change.

mod spark;

use movelab_engine::{CatalogChange, JobKind, Phase};
use movelab_hdfs::{FsEvent, Operation, PatchEffect, Path};
use movelab_hive::{Fact, Question, Upkeep, WorkKind};
use movelab_scenario::Event;

#[derive(Clone, Copy)]
pub(crate) struct About<'a> {
    pub name: &'static str,
    /// The path that tells this event from others of its name.
    pub path: Option<&'a Path>,
    /// The other end of a move or a comparison.
    pub other: Option<&'a Path>,
}

fn named(name: &'static str) -> About<'static> {
    About { name, path: None, other: None }
}

fn on<'a>(name: &'static str, path: &'a Path) -> About<'a> {
    About { name, path: Some(path), other: None }
}

fn between<'a>(name: &'static str, path: &'a Path, other: &'a Path) -> About<'a> {
    About { name, path: Some(path), other: Some(other) }
}

/// As a link or a lesson calls it.
pub fn name_of(event: &Event) -> &'static str {
    about(event).name
}

pub(crate) fn about(event: &Event) -> About<'_> {
    match event {
        Event::Step(_) => named("step"),
        Event::StepEnded { .. } => named("end"),
        Event::Waits => named("waits"),
        Event::Resumes => named("resumes"),
        Event::Statement(_) => named("statement"),
        Event::Phase(phase) => named(phase_name(*phase)),
        Event::Job(job) => named(match job.kind {
            JobKind::Query => "job",
            JobKind::Merge => "merge-job",
            JobKind::Statistics => "statistics-job",
            JobKind::Read => "reading-job",
        }),
        Event::Item { .. } => named("item"),
        Event::Work(work) => {
            About { name: work_name(work.kind), path: Some(&work.target), other: work.source.as_ref() }
        }
        Event::Decision(decision) => about_question(&decision.question),
        Event::Fact(fact) => about_fact(fact),
        Event::SiblingWork(work) => About {
            name: spark::action_name(work.kind),
            path: Some(&work.target),
            other: work.source.as_ref(),
        },
        Event::SiblingDecision(decision) => spark::about_question(&decision.question),
        Event::SiblingFact(fact) => spark::about_fact(fact),
        Event::Fs(event) => about_file_system(event),
    }
}

fn phase_name(phase: Phase) -> &'static str {
    match phase {
        Phase::Connect => "connect-phase",
        Phase::Prepare => "prepare-phase",
        Phase::Job => "job-phase",
        Phase::Merge => "merge-phase",
        Phase::Move => "move-phase",
        Phase::Metastore => "metastore-phase",
        Phase::CleanUp => "clean-up-phase",
        Phase::Disconnect => "disconnect-phase",
    }
}

fn work_name(kind: WorkKind) -> &'static str {
    match kind {
        WorkKind::MakeStaging => "make-staging",
        WorkKind::CreateDirsWithPermission => "create-dirs-with-permission",
        WorkKind::HandToProxyUser => "hand-to-proxy-user",
        WorkKind::CommitJob => "commit-job",
        WorkKind::MoveTask => "move-task",
        WorkKind::Load => "load",
        WorkKind::ReplaceFiles => "replace-files",
        WorkKind::CopyFiles => "copy-files",
        WorkKind::MoveFile | WorkKind::RenameFile | WorkKind::MvFile => "move-file",
        WorkKind::MoveBuckets => "move-buckets",
        WorkKind::Copy => "start-copy",
        WorkKind::CopyToLocal => "copy-to-local",
        WorkKind::DeleteTarget => "delete-target",
        WorkKind::ClearOldData => "clear-old-data",
        WorkKind::MakeDirectory => "make-directory",
        WorkKind::Upload => "upload",
        WorkKind::Rename => "move-by-rename",
        WorkKind::Distcp => "distcp",
        WorkKind::ClientCopy => "client-copy",
        WorkKind::Inherit => "inherit",
        WorkKind::DropData => "drop-data",
        WorkKind::Truncate => "truncate",
        WorkKind::RemoveStaging => "remove-staging",
    }
}

fn about_question(question: &Question) -> About<'_> {
    match question {
        Question::RunsAsUser { .. } => named("runs-as-user"),
        Question::ScratchRootIsOpen { path, .. } => on("scratch-root-is-open", path),
        Question::LiftsUmask { path, .. } => on("lifts-umask", path),
        Question::AllowsOnlyDynamicColumns { .. } => named("allows-only-dynamic-columns"),
        Question::StagesOnStore { target, .. } => on("stages-on-store", target),
        Question::StagesInsideTarget { target, staging, .. } => {
            between("stages-inside-target", target, staging)
        }
        Question::WritesInPlace { directory, .. } => on("writes-in-place", directory),
        Question::SortsPartitions { .. } => named("sorts-partitions"),
        Question::CopiesForOwner { source, .. } => on("copies-for-owner", source),
        Question::DistcpSkips { target, .. } => on("distcp-skips", target),
        Question::ChecksumsMatch { source, .. } => on("checksums-match", source),
        Question::CombinesInput { .. } => named("combines-input"),
        Question::CompressionStopsCombining { compressed_file, .. } => {
            About { other: compressed_file.as_ref(), ..named("compression-stops-combining") }
        }
        Question::MergeIsOn { .. } => named("merge-is-on"),
        Question::FilesAreSmall { directory, .. } => on("files-are-small", directory),
        Question::TargetIsLocal { target, .. } => on("target-is-local", target),
        Question::SourceExists { source, .. } => on("source-exists", source),
        Question::CreatesParents { target, .. } => on("creates-parents", target),
        Question::ClearsAroundStaging { source, target, .. } => {
            between("clears-around-staging", target, source)
        }
        Question::DeletesTargetFirst { source, target, .. } => {
            between("deletes-target-first", target, source)
        }
        Question::SourceIsLocal { source, .. } => on("source-is-local", source),
        Question::DifferentFileSystems { source, target } => {
            between("different-file-systems", target, source)
        }
        Question::DifferentZones { source, target, .. } => between("different-zones", target, source),
        Question::SourceInsideTarget { source, target, .. } => {
            between("source-inside-target", target, source)
        }
        Question::NeedsDistcp { source, .. } => on("needs-distcp", source),
        Question::InheritsPermissions { target, permission_source, .. } => About {
            other: permission_source.as_ref().map(|permission_source| &permission_source.path),
            ..on("inherits-permissions", target)
        },
        Question::Replaces { target, .. } => on("replaces", target),
        Question::ClearsOldData { target, .. } => on("clears-old-data", target),
        Question::MovesWholeDirectory { source, target, .. } => {
            between("moves-whole-directory", target, source)
        }
        Question::NameIsTaken { wanted, .. } => on("name-is-taken", wanted),
        Question::DropRemovesFiles { location, .. } => on("drop-removes-files", location),
        Question::ZoneBlocksDrop { location, zone, .. } => between("zone-blocks-drop", location, zone),
        Question::RenameMovesFiles { location, .. } => on("rename-moves-files", location),
    }
}

fn about_fact(fact: &Fact) -> About<'_> {
    match fact {
        Fact::Connected { .. } => named("connected"),
        Fact::MetastoreActsAs { .. } => named("metastore-acts-as"),
        Fact::Set { .. } => named("set"),
        Fact::Reset => named("reset"),
        Fact::PassedOver { .. } => named("passed-over"),
        Fact::SetRefused { .. } => named("set-refused"),
        Fact::SyntaxRefused { .. } => named("syntax-refused"),
        Fact::Join(_) => named("join"),
        Fact::AssumedWrites { .. } => named("assumed-writes"),
        Fact::Fetched { .. } => named("fetched"),
        Fact::Catalog(CatalogChange::Created { location, .. }) => on("catalog-created", location),
        Fact::Catalog(CatalogChange::Renamed { location, .. }) => on("catalog-renamed", location),
        Fact::Catalog(CatalogChange::Dropped { .. }) => named("catalog-dropped"),
        Fact::Catalog(CatalogChange::Skipped { .. }) => named("catalog-skipped"),
        Fact::Upkeep(upkeep) => about_upkeep(upkeep),
        Fact::Swallowed { path, .. } => on("swallowed", path),
        Fact::RenamesRefused(renames) => on("renames-refused", renames.source()),
        Fact::DistcpIncompatible => named("distcp-incompatible"),
        Fact::DistcpMissing => named("distcp-missing"),
        Fact::DistcpFailed { .. } => named("distcp-failed"),
        Fact::Committed { .. } => named("committed"),
        Fact::ManifestIgnored { files } => on("manifest-ignored", files),
        Fact::LoadsByJob { source } => on("loads-by-job", source),
        Fact::Failed { .. } => named("failed"),
        Fact::NotModelled(_) => named("not-modelled"),
    }
}

fn about_upkeep(upkeep: &Upkeep) -> About<'_> {
    match upkeep {
        Upkeep::TemporaryCreated { location, .. } => on("temporary-created", location),
        Upkeep::TemporaryDropped { .. } => named("temporary-dropped"),
        Upkeep::ViewCreated { .. } => named("view-created"),
        Upkeep::ViewDropped { .. } => named("view-dropped"),
        Upkeep::ViewsRead { .. } => named("views-read"),
        Upkeep::Unpruned { .. } => named("unpruned"),
        Upkeep::StatisticsMissPartition { .. } => named("statistics-miss-partition"),
        Upkeep::CompressedNotMerged => named("compressed-not-merged"),
        Upkeep::AntiJoinFilters { .. } => named("anti-join-filters"),
        Upkeep::FilteredLate { .. } => named("filtered-late"),
        Upkeep::Overlooked { .. } => named("overlooked"),
        Upkeep::StrayPath { path, .. } => on("stray-path", path),
        Upkeep::Repaired { .. } => named("repaired"),
        Upkeep::Analyzes { .. } => named("analyzes"),
        Upkeep::Concatenates { location, .. } => on("concatenates", location),
        Upkeep::Relocated { from, to, .. } => between("relocated", from, to),
        Upkeep::Redefined { .. } => named("redefined"),
    }
}

fn about_file_system(event: &FsEvent) -> About<'_> {
    match event {
        FsEvent::Call(call) => match &call.operation {
            Operation::Rename { to, .. } => between(call.operation.name(), &call.path, to),
            operation => on(operation.name(), &call.path),
        },
        FsEvent::Console(_) => named("console"),
        FsEvent::Shell(_) => named("shell"),
        FsEvent::Recursive(walk) => on("recursive", &walk.path),
        FsEvent::Copy(transfer) => between("copy", &transfer.target, &transfer.source),
        FsEvent::Trash(trash) => on("trash", &trash.path),
        FsEvent::Patch(effect) => match &**effect {
            PatchEffect::Home { home, .. } => on("patch-home", home),
            PatchEffect::MkdirOwner { path, .. } => on("patch-mkdir-owner", path),
        },
        FsEvent::Killed { .. } => named("killed"),
    }
}
