//! The cards of the questions that a distcp job asks of each file.

use movelab_hdfs::Path;
use movelab_text::{exact_size, messages};

use crate::names::last_name;
use crate::parts::Card;
use crate::question::Answered;
use crate::refusal::{source_zone, target_zone};

messages! {
    skip_q(name) = "Does distcp skip `{name}`?", "distcp 会跳过 `{name}` 吗？";
    skip_yes() = "An old file has the same name and length, and distcp looks no further. The old rows stay, and Hive then deletes the new ones.",
        "有一个同名且等长的旧文件，distcp 不再细看。旧数据留了下来，随后 Hive 把新数据删掉。";
    skip_no() = "distcp can tell the old file of this name from the new one, and replaces it.", "distcp 能分辨出同名的旧文件与新文件不同，于是替换它。";
    old_file = "Old file", "旧文件";
    new_file = "New file", "新文件";

    checksum_q(name) = "Does the copy of `{name}` pass the checksum?", "`{name}` 的副本通过校验了吗？";
    checksum_yes() = "Neither file is encrypted, so both hold the same bytes on disk.", "两个文件都未加密，所以磁盘上的字节完全相同。";
    checksum_no() = "The checksum is of the encrypted bytes, so it never matches across a zone's border. The job fails, unless `distcp.options.skipcrccheck` is set.",
        "校验和是按加密后的字节计算的，所以跨越加密区时永远对不上。除非设置了 `distcp.options.skipcrccheck`，否则作业失败。";
}

impl Answered {
    pub fn distcp_skips(self, target: &Path, old_bytes: u64, new_bytes: u64) -> Card {
        self.either(skip_q(self.lang, last_name(target)), skip_yes, skip_no)
            .fact(old_file(self.lang), &exact_size(old_bytes))
            .fact(new_file(self.lang), &exact_size(new_bytes))
            .fails_if(self.answer && new_bytes > 0)
    }

    pub fn checksums_match(self, file: &Path, source: Option<&Path>, target: Option<&Path>) -> Card {
        self.either(checksum_q(self.lang, last_name(file)), checksum_yes, checksum_no)
            .fact(source_zone(self.lang), &self.path_or_none(source))
            .fact(target_zone(self.lang), &self.path_or_none(target))
            .fails_if(!self.answer)
    }
}
