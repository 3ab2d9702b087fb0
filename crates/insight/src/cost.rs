//! What a run costs. The counts are exact for the model; the time is an estimate from assumptions.

use movelab_hdfs::{Conf, FsEvent, Origin, Setting, SettingKind};
use movelab_hive::settings::{CALL_TIME, JOB_START, SLOTS, TASK_START, THROUGHPUT};
use movelab_hive::{Event, Fact, Job, WorkKind};
use movelab_scenario::Run;
use movelab_trace::EventId;

use crate::act::{call, copy_made, fact};

/// The settings that the estimate of time rests on.
pub const ASSUMPTIONS: [Setting; 5] = [THROUGHPUT, JOB_START, TASK_START, SLOTS, CALL_TIME];

/// distcp's own default for the number of its mappers.
const DISTCP_MAPPERS: usize = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cost {
    /// By any copy, uploads and downloads included.
    pub bytes_copied: u64,
    /// Reads included.
    pub namenode_calls: u64,
    /// Query, merge and distcp jobs.
    pub jobs: u64,
    pub distcp_jobs: u64,
    pub tasks: u64,
    /// The estimate, or the assumption whose value cannot be used.
    pub milliseconds: Result<u64, Setting>,
}

impl Cost {
    pub fn of(run: &Run) -> Self {
        let (conf, namenode_calls) = (run.scenario.conf(), run.storage.namenode_calls());
        let milliseconds = assumed(&conf, CALL_TIME).map(|each| each.saturating_mul(namenode_calls));
        let mut cost =
            Self { bytes_copied: 0, namenode_calls, jobs: 0, distcp_jobs: 0, tasks: 0, milliseconds };
        for step in &run.steps {
            let (mut conf, mut distcp_end, mut streamed) = (conf.clone(), EventId(0), 0u64);
            // A job that failed at submission is in the trace, but never ran.
            let mut submitted = step.hive.iter().flat_map(|report| &report.mappers);
            for (id, event) in run.trace.range(step.events.clone()) {
                match event {
                    Event::Fact(fact) => {
                        if let Fact::Set { key, value, .. } = &**fact {
                            conf.set(key, value, Origin::Set);
                        }
                    }
                    Event::Job(job) if submitted.next().is_some() => cost.add_job(&conf, &stages(job)),
                    Event::Work(work) if work.kind == WorkKind::Distcp && is_launched(run, id) => {
                        distcp_end = run.trace.inside(id).end;
                        cost.distcp_jobs += 1;
                        cost.add_job(&conf, &[distcp_shares(run, id)]);
                    }
                    Event::Fs(FsEvent::Call(call)) => {
                        let Some((_, size)) = copy_made(call) else { continue };
                        cost.bytes_copied = cost.bytes_copied.saturating_add(size);
                        streamed = streamed.saturating_add(if id < distcp_end { 0 } else { size });
                    }
                    _ => {}
                }
            }
            cost.add_time(job_time(&conf, &[]).and(transfer_time(&conf, streamed)));
        }
        cost
    }

    fn add_job(&mut self, conf: &Conf, stages: &[Vec<u64>]) {
        self.jobs += 1;
        self.tasks += stages.iter().map(|tasks| tasks.len() as u64).sum::<u64>();
        self.add_time(job_time(conf, stages));
    }

    fn add_time(&mut self, more: Result<u64, Setting>) {
        self.milliseconds = self.milliseconds.and_then(|so_far| Ok(so_far.saturating_add(more?)));
    }
}

pub(crate) fn is_launched(run: &Run, distcp: EventId) -> bool {
    run.trace.get(distcp.next()).and_then(fact) != Some(&Fact::DistcpMissing)
}

/// The bytes of each mapper, then of each reducer.
fn stages(job: &Job) -> [Vec<u64>; 2] {
    let (reducers, written) = (
        job.reducers.as_ref().map_or(0, |reducers| reducers.count()),
        job.outputs.iter().copied().fold(0, u64::saturating_add),
    );
    [
        job.splits.iter().map(|split| split.bytes).collect(),
        (0..reducers).map(|_| written / reducers).collect(),
    ]
}

/// The bytes of each of a distcp job's mappers. A file is never split between two.
fn distcp_shares(run: &Run, distcp: EventId) -> Vec<u64> {
    let sizes = run.trace.range(run.trace.inside(distcp)).filter_map(|(_, event)| copy_made(call(event)?));
    let mut shares = vec![0u64];
    for (index, (_, size)) in sizes.enumerate() {
        match shares.get_mut(index % DISTCP_MAPPERS) {
            Some(share) => *share = share.saturating_add(size),
            None => shares.push(size),
        }
    }
    shares
}

/// Tasks run in waves that fill the slots, and a wave lasts as long as its largest task.
fn job_time(conf: &Conf, stages: &[Vec<u64>]) -> Result<u64, Setting> {
    let slots = usize::try_from(assumed(conf, SLOTS)?).unwrap_or(usize::MAX);
    let task_start = assumed(conf, TASK_START)?.saturating_mul(1000);
    let mut time = assumed(conf, JOB_START)?.saturating_mul(1000);
    for wave in stages.iter().flat_map(|tasks| tasks.chunks(slots)) {
        let largest = wave.iter().copied().max().unwrap_or(0);
        time = time.saturating_add(task_start).saturating_add(transfer_time(conf, largest)?);
    }
    Ok(time)
}

fn transfer_time(conf: &Conf, bytes: u64) -> Result<u64, Setting> {
    Ok(bytes.saturating_mul(1000) / assumed(conf, THROUGHPUT)?)
}

/// A time may be zero. Throughput and slots are divided by, so they may not.
fn assumed(conf: &Conf, setting: Setting) -> Result<u64, Setting> {
    let read = if setting.kind == SettingKind::Bytes { conf.bytes(&setting) } else { conf.long(&setting) };
    let least = u64::from(setting == THROUGHPUT || setting == SLOTS);
    read.ok().and_then(|read| u64::try_from(read.value).ok()).filter(|value| *value >= least).ok_or(setting)
}
