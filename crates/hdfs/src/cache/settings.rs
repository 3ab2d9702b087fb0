//! What one configuration has answered since it was last changed.

use std::rc::Rc;

use super::Memo;
use crate::{FsResult, HadoopVersion, Mode, Reading, Setting};

#[derive(Debug, Default)]
pub(crate) struct SettingCache {
    texts: Memo<SettingAddress, Reading<Rc<str>>, 128>,
    /// The block size, replication and umask of a new file.
    pub(crate) new_files: Memo<HadoopVersion, FsResult<(i64, u16, Reading<Mode>)>>,
}

/// Of the key and the default. Settings are constants, so their texts need not be compared.
type SettingAddress = [*const str; 2];

impl SettingCache {
    pub(crate) fn text(
        &self,
        setting: &Setting,
        read: impl FnOnce() -> Reading<Rc<str>>,
    ) -> Reading<Rc<str>> {
        self.texts.get([setting.key, setting.default], read)
    }
}
