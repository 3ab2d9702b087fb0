//! What a run writes into the trace: scopes that nest like the calls, decisions, and facts.

use std::rc::Rc;

use movelab_hdfs::{Call, FsEvent, Path};

use crate::{Activity, Consequence, Job, Notice, Vocabulary};

#[derive(Clone, Debug, PartialEq)]
pub enum Event<V: Vocabulary> {
    /// Holds one step of a scenario, counted from 0.
    Step(usize),
    /// The last event of every step.
    StepEnded {
        ok: bool,
    },
    /// Holds one statement.
    Statement(Rc<str>),
    /// Holds one stretch of a client's or a statement's work.
    Phase(Phase),
    /// Holds the tasks of a job and its commit.
    Job(Box<Job>),
    /// Holds one turn of a loop over tasks, files or partitions. `index` counts from 0.
    Item {
        kind: ItemKind,
        index: usize,
        count: usize,
    },
    /// Holds a function of the engine, or one of the actions that it chooses between.
    Work(Work<V::Action>),
    Decision(Box<Decision<V::Question>>),
    /// What is neither a decision nor a file system call.
    Fact(Box<V::Fact>),
    Fs(FsEvent),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Phase {
    /// The client starts, before its first statement.
    Connect,
    /// The statement is checked and staging is made.
    Prepare,
    Job,
    /// The merge decision, with the merge job or the move inside staging that stands in for it.
    Merge,
    /// The result is put in its place.
    Move,
    /// Databases, tables and partitions are created, dropped, emptied or renamed.
    Metastore,
    /// Statistics are collected and staging is deleted.
    CleanUp,
    /// The client ends, after its last statement.
    Disconnect,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum ItemKind {
    Mapper,
    Reducer,
    File,
    Partition,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Work<Action> {
    pub kind: Action,
    /// For [`Activity::Inherit`], the path that the permissions are taken from.
    pub source: Option<Path>,
    pub target: Path,
}

/// A question and the answer that the model branched on.
#[derive(Clone, Debug, PartialEq)]
pub struct Decision<Question> {
    pub question: Question,
    pub answer: bool,
}

impl<V: Vocabulary> From<FsEvent> for Event<V> {
    fn from(event: FsEvent) -> Self {
        Self::Fs(event)
    }
}

impl<V: Vocabulary> Event<V> {
    pub fn call(&self) -> Option<&Call> {
        match self {
            Self::Fs(FsEvent::Call(call)) => Some(call),
            _ => None,
        }
    }

    pub fn decision(&self) -> Option<&Decision<V::Question>> {
        match self {
            Self::Decision(decision) => Some(decision),
            _ => None,
        }
    }

    pub fn fact(&self) -> Option<&V::Fact> {
        match self {
            Self::Fact(fact) => Some(fact),
            _ => None,
        }
    }

    pub fn activity(&self) -> Option<Activity> {
        match self {
            Self::Work(work) => V::activity(&work.kind),
            _ => None,
        }
    }

    pub fn consequence(&self) -> Option<Consequence<'_>> {
        V::consequence(self.decision()?)
    }

    pub fn notice(&self) -> Option<Notice<'_>> {
        V::notice(self.fact()?)
    }

    pub fn is_failure(&self) -> bool {
        matches!(self.notice(), Some(Notice::Failed { .. }))
    }

    /// Whether both are decisions on one kind of question, whatever their paths and answers.
    pub fn asks_like(&self, other: &Self) -> bool {
        let both = self.decision().zip(other.decision());
        both.is_some_and(|(ours, theirs)| V::is_same_question(&ours.question, &theirs.question))
    }

    /// Whether it is a decision that leaves the way of a run that is never asked.
    pub fn is_turn(&self) -> bool {
        self.decision().is_some_and(V::is_turn)
    }
}
