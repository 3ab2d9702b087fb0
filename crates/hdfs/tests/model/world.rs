//! A small cluster for tests.
#![cfg(test)]

use movelab_hdfs::*;
use movelab_trace::{EventId, Trace};

pub struct World {
    pub storage: Storage,
    pub trace: Trace<FsEvent>,
    pub conf: Conf,
    pub caller: Caller,
}

pub fn path(text: &str) -> Path {
    Path::parse(text).unwrap()
}

pub fn file(size: u64) -> Seed {
    Seed { size: Some(size), ..Seed::default() }
}

/// Every path under `top`, itself left out.
pub fn names(view: View, top: &str) -> Vec<String> {
    view.get(&path(top)).unwrap().walk().skip(1).map(|node| node.path().path().to_owned()).collect()
}

impl World {
    /// alice, an analyst, owns `/data` with the files `a` and `dir/b`, and makes the calls.
    pub fn new(settings: &[(&str, &str)]) -> Self {
        Self::on(HadoopVersion::V2_7, settings)
    }

    pub fn on(version: HadoopVersion, settings: &[(&str, &str)]) -> Self {
        let mut conf = Conf::default();
        for (key, value) in settings {
            conf.set(key, value, Origin::Scenario);
        }
        let mut storage = Storage::new(version, &conf);
        storage.set_groups("alice", &["analysts"]);
        storage.set_groups("bob", &["analysts"]);
        let mut world = Self { storage, trace: Trace::default(), conf, caller: Caller::new("alice") };
        world.seed(
            "/data",
            Seed { owner: Some("alice".into()), group: Some("analysts".into()), ..Seed::default() },
        );
        world.seed("/data/a", file(10));
        world.seed("/data/dir/b", file(20));
        world
    }

    pub fn seed(&mut self, text: &str, seed: Seed) {
        self.storage.seed(&path(text), &seed).unwrap();
    }

    pub fn client(&mut self) -> Client<'_> {
        Client::new(&mut self.storage, &mut self.trace, &self.conf, &self.caller)
    }

    /// Runs `hdfs dfs` with these arguments.
    pub fn dfs(&mut self, arguments: &str) -> bool {
        self.client().shell(&ShellCommand::parse(&format!("hdfs dfs {arguments}")).unwrap())
    }

    pub fn node(&self, text: &str) -> Node<'_> {
        self.storage.latest().get(&path(text)).unwrap()
    }

    pub fn calls(&self) -> Vec<(EventId, &Call)> {
        let calls = self.trace.iter().filter_map(|(id, event)| match event {
            FsEvent::Call(call) => Some((id, &**call)),
            _ => None,
        });
        calls.collect()
    }

    pub fn last_call(&self) -> &Call {
        self.calls().last().unwrap().1
    }

    pub fn console(&self) -> Vec<&str> {
        let lines = self.trace.iter().filter_map(|(_, event)| match event {
            FsEvent::Console(line) => Some(&**line),
            _ => None,
        });
        lines.collect()
    }
}
