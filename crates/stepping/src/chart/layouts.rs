//! The charts of Hive's functions and of the shell, for each version.

use movelab_hive::{MoveFlow, Traits};
use movelab_text::{Lang, messages, size};

use super::Node;
use super::Node::*;
use super::graph::Graph;
use super::place::Kind;

messages! {
    pub(crate) yes = "yes", "是";
    pub(crate) no = "no", "否";
    yes_each_file = "yes: for each file", "是：逐个文件";
    no_pack = "no: pack files into splits", "否：把文件打包成分片";
    yes_replace = "yes: replaceFiles", "是：replaceFiles";
    no_staging_inside = "no: staging is inside", "否：暂存目录在其中";
    other_system_or_zone = "Other file system or zone?", "文件系统或加密区不同？";
    larger_than(limit) = "Larger than {limit}?", "大于 {limit}？";
    many_and_larger(files, limit) = "Over {files} {files|file|files} and over {limit}?", "多于 {files} 个文件且大于 {limit}？";
}

/// What shapes a chart, besides its kind.
pub(super) struct ChartInputs<'a> {
    pub lang: Lang,
    pub traits: &'a Traits,
    /// Whether the function comes to this box at any time. Rare questions are drawn only then.
    pub reaches: &'a dyn Fn(Node) -> bool,
    /// The limits on bytes and on files at which a copy goes to distcp, if the function reads them.
    pub copy_limits: Option<(i64, Option<i64>)>,
    pub spares_target_for_staging: bool,
}

pub(super) fn lay_out(kind: Kind, given: &ChartInputs) -> Graph {
    let mut graph = Graph::new(given.lang);
    let layout = match kind {
        Kind::Connect => connect,
        Kind::Umask => umask,
        Kind::Staging => staging,
        Kind::Fetch => fetch,
        Kind::Job => job,
        Kind::MoveTask => move_task,
        Kind::MoveFile => move_file,
        Kind::MvFile => mv_file,
        Kind::Load => load,
        Kind::Transaction => transaction,
        Kind::Distcp => distcp,
        Kind::Inherit => inherit,
        Kind::Metastore => metastore,
        Kind::Trash => trash,
        Kind::Shell => shell,
    };
    layout(&mut graph, given);
    graph
}

/// For a statement that fails before it comes to any other chart.
pub(super) fn rejection(lang: Lang) -> Graph {
    let mut graph = Graph::new(lang);
    graph.gate(IsAccepted, RunStatement, Fail);
    graph.act(RunStatement, None);
    graph
}

fn connect(graph: &mut Graph, given: &ChartInputs) {
    let then = if given.traits.has_session_directory { ScratchRootIsOpen } else { RunStatements };
    graph.ask(ThroughServer, (yes, RunsAsUser), (no, then));
    graph.ask(RunsAsUser, (yes, then), (no, ActAsService));
    graph.aside(ActAsService, Some(then));
    if given.traits.has_session_directory {
        graph.gate(ScratchRootIsOpen, RunStatements, Fail);
    }
    graph.act(RunStatements, None);
}

fn umask(graph: &mut Graph, _: &ChartInputs) {
    graph.detour(LiftsUmask, ClearUmask, CreateWithUmask);
    graph.act(CreateWithUmask, None);
}

fn staging(graph: &mut Graph, given: &ChartInputs) {
    let on_store = (given.reaches)(StagesOnStore);
    if (given.reaches)(AllowsDynamic) {
        graph.gate(AllowsDynamic, if on_store { StagesOnStore } else { MakeStaging }, Fail);
    }
    if on_store {
        graph.ask(StagesOnStore, (yes, MakeStaging), (no, StageOnHdfs));
        graph.aside(StageOnHdfs, Some(MakeStaging));
    }
    graph.act(MakeStaging, Some(StagesInside));
    graph.fork(StagesInside, StageInside, StageOutside, Some(RunAndMove));
    graph.act(RunAndMove, Some(RemoveStaging));
    graph.act(RemoveStaging, None);
}

fn fetch(graph: &mut Graph, _: &ChartInputs) {
    graph.fork(NeedsJob, RunQueryJob, Fetch, None);
}

fn job(graph: &mut Graph, given: &ChartInputs) {
    if (given.reaches)(SortsPartitions) {
        graph.detour(SortsPartitions, AddReducers, if (given.reaches)(Combines) { Combines } else { RunJob });
    }
    if (given.reaches)(Combines) {
        let may_stop = given.traits.compressed_text_stops_combining;
        graph.ask(Combines, (yes, if may_stop { CompressionStops } else { RunJob }), (no, SplitEachFile));
        graph.aside(SplitEachFile, Some(RunJob));
        if may_stop {
            graph.ask(CompressionStops, (yes, FallBack), (no_pack, RunJob));
            graph.aside(FallBack, Some(RunJob));
        }
    }
    graph.act(RunJob, Some(CommitJob));
    graph.act(CommitJob, Some(MergeIsOn));
    graph.ask(MergeIsOn, (yes, FilesAreSmall), (no, SkipMerge));
    graph.aside(SkipMerge, Some(MoveResult));
    graph.fork(FilesAreSmall, MergeJob, RenameInStaging, Some(MoveResult));
    graph.act(MoveResult, None);
}

fn local_branch(graph: &mut Graph, otherwise: Node) {
    graph.ask(TargetIsLocal, (yes, CopyToLocal), (no, otherwise));
    graph.aside(CopyToLocal, None);
}

fn move_task(graph: &mut Graph, given: &ChartInputs) {
    let clears = if given.traits.move_flow == MoveFlow::Pooled { ClearsAround } else { CallMove };
    let parents = if (given.reaches)(CreatesParents) { CreatesParents } else { clears };
    local_branch(graph, SourceExists);
    graph.gate(SourceExists, parents, MakeEmptyTarget);
    if parents == CreatesParents {
        graph.detour(CreatesParents, MakeParents, clears);
    }
    if clears == ClearsAround {
        graph.detour(ClearsAround, ClearAround, CallMove);
    }
    graph.act(CallMove, None);
}

fn move_file(graph: &mut Graph, given: &ChartInputs) {
    let flow = given.traits.move_flow;
    if flow != MoveFlow::Pooled && (given.reaches)(TargetIsLocal) {
        local_branch(graph, DeletesTarget);
    }
    let then = if flow == MoveFlow::RenameOnly { Rename } else { SourceIsLocal };
    let spared = if given.spares_target_for_staging { no_staging_inside } else { no };
    graph.ask(DeletesTarget, (yes, DeleteTarget), (spared, then));
    graph.aside(DeleteTarget, Some(then));
    match flow {
        MoveFlow::RenameOnly => graph.act(Rename, Some(Inherits)),
        MoveFlow::FileByFile => {
            upload_branch(graph, given);
            graph.ask(CrossesBorder, (yes, NeedsDistcp), (no, SourceInside));
            graph.ask(SourceInside, (yes_each_file, NeedsDistcp), (no, Rename));
            graph.aside(Rename, Some(Inherits));
            copy(graph, given);
        }
        MoveFlow::Pooled => {
            upload_branch(graph, given);
            graph.ask(CrossesBorder, (yes, NeedsDistcp), (no, SourceInside));
            graph.relabel(other_system_or_zone(given.lang).into());
            graph.fork(SourceInside, RenameEach, Rename, Some(Inherits));
            copy(graph, given);
        }
    }
    graph.ask(Inherits, (yes, Done), (no, Done));
}

fn mv_file(graph: &mut Graph, given: &ChartInputs) {
    graph.detour(NameIsTaken, AddSuffix, SourceIsLocal);
    upload_branch(graph, given);
    graph.ask(CrossesBorder, (yes, NeedsDistcp), (no, Rename));
    graph.relabel(other_system_or_zone(given.lang).into());
    graph.aside(Rename, Some(Inherits));
    copy(graph, given);
    graph.ask(Inherits, (yes, Done), (no, Done));
}

fn upload_branch(graph: &mut Graph, given: &ChartInputs) {
    let asks_owner = (given.reaches)(CopiesForOwner);
    graph.ask(SourceIsLocal, (yes, Upload), (no, if asks_owner { CopiesForOwner } else { CrossesBorder }));
    graph.aside(Upload, Some(Inherits));
    if asks_owner {
        graph.ask(CopiesForOwner, (yes, NeedsDistcp), (no, CrossesBorder));
    }
}

fn copy(graph: &mut Graph, given: &ChartInputs) {
    graph.ask(NeedsDistcp, (yes, Distcp), (no, ClientCopy));
    if let Some((Ok(bytes), files)) = given.copy_limits.map(|(bytes, files)| (u64::try_from(bytes), files)) {
        let question = match files {
            Some(files) => many_and_larger(given.lang, files, size(bytes)),
            None => larger_than(given.lang, size(bytes)),
        };
        graph.relabel(question.plain());
    }
    graph.aside(Distcp, Some(Inherits));
    graph.aside(ClientCopy, Some(Inherits));
}

fn load(graph: &mut Graph, given: &ChartInputs) {
    let then = if given.traits.move_flow == MoveFlow::FileByFile { MoveEach } else { MovesWhole };
    if given.traits.move_flow == MoveFlow::RenameOnly && (given.reaches)(Upload) {
        graph.act(Upload, Some(Replaces));
    }
    graph.ask(Replaces, (yes_replace, ClearsOldData), (no, NameIsTaken));
    graph.detour(ClearsOldData, ClearOldData, then);
    match then {
        MovesWhole => graph.fork(MovesWhole, MoveWhole, MoveEach, None),
        _ => graph.act(MoveEach, None),
    }
    graph.detour(NameIsTaken, AddSuffix, MoveBeside);
    graph.act(MoveBeside, None);
}

fn transaction(graph: &mut Graph, given: &ChartInputs) {
    let asks = (given.reaches)(WritesInPlace);
    let moving = if asks { MoveBuckets } else { AddDirectory };
    let first = if (given.reaches)(MakeTarget) { MakeTarget } else { moving };
    if asks {
        graph.ask(WritesInPlace, (yes, WriteInTable), (no, RunJob));
        graph.aside(WriteInTable, Some(CommitWrite));
        graph.act(RunJob, Some(first));
    }
    if first == MakeTarget {
        graph.act(MakeTarget, Some(moving));
    }
    graph.act(moving, Some(CommitWrite));
    graph.act(CommitWrite, None);
}

fn distcp(graph: &mut Graph, given: &ChartInputs) {
    graph.act(Distcp, Some(DistcpSkips));
    graph.ask(DistcpSkips, (yes, KeepOldFile), (no, CopyBytes));
    graph.aside(KeepOldFile, Some(Done));
    if given.traits.distcp_compares_checksums {
        graph.act(CopyBytes, Some(ChecksumsMatch));
        graph.gate(ChecksumsMatch, Done, Fail);
    } else {
        graph.act(CopyBytes, Some(Done));
    }
    graph.act(Done, None);
}

fn inherit(graph: &mut Graph, _: &ChartInputs) {
    graph.gate(Inherits, Inherit, KeepPermissions);
    graph.act(Inherit, None);
}

fn metastore(graph: &mut Graph, given: &ChartInputs) {
    let reaches = given.reaches;
    if reaches(ZoneBlocksDrop) || reaches(DropRemovesFiles) || reaches(DropData) {
        if given.traits.zone_blocks_drop {
            graph.ask(ZoneBlocksDrop, (yes, Fail), (no, Record));
            graph.aside(Fail, None);
        }
        graph.act(Record, Some(DropRemovesFiles));
        graph.gate(DropRemovesFiles, DropData, KeepFiles);
        graph.act(DropData, None);
    } else if reaches(RenameMovesFiles) {
        graph.ask(RenameMovesFiles, (yes, Rename), (no, KeepFiles));
        graph.aside(KeepFiles, Some(Record));
        graph.act(Rename, Some(Record));
        graph.act(Record, None);
    } else if reaches(Truncate) {
        graph.act(Truncate, None);
    } else {
        graph.act(MakeDirectory, Some(Record));
        graph.act(Record, None);
    }
}

fn trash(graph: &mut Graph, _: &ChartInputs) {
    graph.gate(TrashIsOn, InTrash, DeleteAtOnce);
    graph.ask(InTrash, (yes, DeleteForGood), (no, HoldsTrash));
    graph.aside(DeleteForGood, None);
    graph.ask(HoldsTrash, (yes, Fail), (no, MoveToTrash));
    graph.aside(Fail, None);
    graph.act(MoveToTrash, None);
}

fn shell(graph: &mut Graph, _: &ChartInputs) {
    graph.act(ReadCommand, Some(CallEachPath));
    graph.act(CallEachPath, Some(Print));
    graph.act(Print, None);
}
