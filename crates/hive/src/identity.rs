//! Who HDFS sees calling. Through HiveServer2 that depends on doAs.

use movelab_hdfs::{Caller, Conf};

use crate::session::Session;
use crate::settings::DO_AS;
use crate::{Fact, Patches, Question, Request};

/// For a shell command, which `through` says is run in a session of HiveServer2.
pub fn shell_caller(user: &str, through: Option<&str>, conf: &Conf, patches: Patches) -> Caller {
    caller(user, through, patches, |_| conf.bool(&DO_AS).value)
}

/// `runs_as_user` is asked with the service's account, if there is one.
fn caller(
    user: &str,
    through: Option<&str>,
    patches: Patches,
    runs_as_user: impl FnOnce(&str) -> bool,
) -> Caller {
    let caller = match through {
        None => Caller::new(user),
        Some(service) => match runs_as_user(service) {
            true => Caller { real_user: Some(service.into()), ..Caller::new(user) },
            false => Caller::new(service),
        },
    };
    let Patches { client_identity, mkdir_owner, .. } = patches;
    Caller { patches: movelab_hdfs::Patches { client_identity, mkdir_owner }, ..caller }
}

impl Session<'_> {
    pub(crate) fn choose_identity(&mut self) {
        let Request { user, through, .. } = *self.request;
        self.caller = caller(user, through, self.world.installation.patches, |service| {
            let do_as = self.flag(&DO_AS);
            self.decide(Question::RunsAsUser { user: user.into(), service: service.into(), do_as })
        });
        let acts_as = self.caller.user.clone();
        self.note(Fact::Connected { user: user.into(), service: through.map(Into::into), acts_as });
    }
}
