//! Proxy users: whether a service account may act as someone else.

use std::rc::Rc;

use super::{CLIENT_ADDRESS, Request};
use crate::settings::PROXY_USER_PREFIX;
use crate::{
    Check, ErrorKind, FsError, FsResult, Impersonation, ImpersonationAnswer, Name, Reading, Storage,
};

impl Request<'_> {
    pub(crate) fn authorize(&mut self, real_user: &Name) -> FsResult<()> {
        let (storage, user) = (&*self.storage, self.user);
        let decide = || Rc::new(storage.impersonation(real_user, user));
        let check = storage.caches.impersonations.get((real_user.clone(), user.clone()), decide);
        let answer = check.answer;
        self.checks.push(Check::Impersonation(check));
        let refusal = match answer {
            ImpersonationAnswer::Allowed => return Ok(()),
            ImpersonationAnswer::UserNotAllowed => {
                format!("User: {real_user} is not allowed to impersonate {user}")
            }
            ImpersonationAnswer::HostNotAllowed => {
                let slash = if self.traits.prints_address_with_slash { "/" } else { "" };
                format!("Unauthorized connection for super-user: {real_user} from IP {slash}{CLIENT_ADDRESS}")
            }
        };
        Err(FsError::new(ErrorKind::Authorization, refusal))
    }
}

impl Storage {
    /// May `real_user` act as `user`? The rules are those of the NameNode's configuration.
    pub fn impersonation(&self, real_user: &Name, user: &Name) -> Impersonation {
        let [users, groups, hosts] = ["users", "groups", "hosts"]
            .map(|list| self.conf.lookup(&format!("{PROXY_USER_PREFIX}{real_user}.{list}")));
        let user_groups = self.groups_of(user);
        let admits = |rule: &Option<Reading<Rc<str>>>, names: &[Name]| {
            rule.as_ref().is_some_and(|rule| {
                let mut listed = rule.value.split(',').map(str::trim);
                rule.value.trim() == "*" || listed.any(|entry| names.iter().any(|name| **name == *entry))
            })
        };
        let answer = if !admits(&users, std::slice::from_ref(user)) && !admits(&groups, &user_groups) {
            ImpersonationAnswer::UserNotAllowed
        } else if !admits(&hosts, &[CLIENT_ADDRESS.into(), "localhost".into()]) {
            ImpersonationAnswer::HostNotAllowed
        } else {
            ImpersonationAnswer::Allowed
        };
        Impersonation {
            real_user: real_user.clone(),
            user: user.clone(),
            user_groups,
            users,
            groups,
            hosts,
            answer,
        }
    }
}
