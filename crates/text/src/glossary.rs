//! Terms that explain themselves, and finding them in a sentence.

use std::ops::Range;

use crate::Lang;

/// A definition says what a thing is, and leaves its surprises to the lessons.
pub struct Term {
    /// Its name in English and in Chinese, then any other way in which sentences write it.
    spellings: &'static [&'static str],
    meaning: [&'static str; 2],
}

const fn term(spellings: &'static [&'static str], english: &'static str, chinese: &'static str) -> Term {
    Term { spellings, meaning: [english, chinese] }
}

/// Where one term holds another, as “default ACL” does, the longer comes first.
pub const TERMS: &[Term] = &[
    term(
        &["staging directory", "暂存目录", "staging directories", "staging"],
        "Where a job writes its result before Hive moves it into place, so that readers never see half of it.",
        "作业先把结果写到这里，再由 Hive 移动到位，这样读取方就不会看到写了一半的数据。",
    ),
    term(
        &["scratch directory", "临时目录", "scratch"],
        "Hive's working space on HDFS for plans and intermediate files, usually under /tmp/hive.",
        "Hive 在 HDFS 上存放执行计划和中间文件的地方，通常在 /tmp/hive 下。",
    ),
    term(
        &["MoveTask", "MoveTask"],
        "The last part of a statement that writes: it takes the result from staging to the target.",
        "写入类语句的最后一个环节：把结果从暂存目录送到目标位置。",
    ),
    term(
        &["distcp", "distcp"],
        "Hadoop's distributed copy. It runs as a MapReduce job, so it is slow to start, and the cluster does the work.",
        "Hadoop 的分布式复制工具。它以 MapReduce 作业的形式运行，启动慢，但复制由集群来做。",
    ),
    term(
        &["sticky bit", "粘滞位"],
        "A flag on a directory, shown as t or as the 1 in 1777. Only an entry's owner, or the directory's, may delete or rename that entry.",
        "目录上的一个标志，显示为 t，或 1777 中的 1。其中的条目只有它的属主或目录的属主才能删除、重命名。",
    ),
    term(
        &["umask", "umask"],
        "The permission bits that a client takes away from what it makes. With 022, directories get 755 and files 644.",
        "客户端新建文件或目录时要去掉的权限位。umask 为 022 时，目录是 755，文件是 644。",
    ),
    term(
        &["default ACL", "默认 ACL"],
        "ACL entries on a directory that are copied to whatever is made inside it.",
        "目录上的一组 ACL 条目，会被复制给在其中新建的文件和目录。",
    ),
    term(
        &["ACL", "ACL"],
        "Access control list: rights for named users and groups, beyond the owner, the group and others. A + after a mode shows one.",
        "访问控制列表：在属主、属组、其他人之外，给指定的用户或组授权。权限后面的 + 表示带有 ACL。",
    ),
    term(
        &["mask", "mask"],
        "The most that an ACL's named entries and the group may do. It shows in place of the mode's group bits.",
        "ACL 中具名条目和属组所能拥有的权限上限，显示在组权限位的位置上。",
    ),
    term(
        &["permission inheritance", "权限继承", "inheritance"],
        "Hive, not HDFS, giving new data the group and mode of a directory near it.",
        "由 Hive（而不是 HDFS）把附近某个目录的属组和权限套到新数据上。",
    ),
    term(
        &["encryption zone", "加密区", "zone"],
        "A directory in which HDFS encrypts every file, under one key of the key server.",
        "一个目录，HDFS 会用密钥服务中的一把密钥保护其中的所有文件。",
    ),
    term(
        &["trash", "回收站"],
        "A .Trash directory in which a client keeps what it removes, for as long as fs.trash.interval says.",
        "客户端用来暂存被删内容的 .Trash 目录，保留时长由 fs.trash.interval 决定。",
    ),
    term(
        &["NameNode", "NameNode"],
        "The HDFS server that keeps the tree of names in memory and checks permissions. File contents are elsewhere.",
        "HDFS 中在内存里维护目录树、检查权限的服务。文件内容不在它这里。",
    ),
    term(
        &["metastore", "metastore"],
        "Hive's catalogue: which tables and partitions there are, and in which directories.",
        "Hive 的元数据服务：记录有哪些表和分区，各自在哪个目录。",
    ),
    term(
        &["HiveServer2", "HiveServer2"],
        "The service that runs statements for Beeline, JDBC and other remote clients.",
        "为 Beeline、JDBC 等远程客户端执行语句的服务。",
    ),
    term(
        &["doAs", "doAs"],
        "The setting that has HiveServer2 act on HDFS as the user who logged in.",
        "让 HiveServer2 以登录用户的身份操作 HDFS 的配置。",
    ),
    term(
        &["proxy user", "代理用户"],
        "A service account that the NameNode allows to act for other users.",
        "经 NameNode 允许、可以替其他用户操作的服务账号。",
    ),
    term(
        &["superuser", "超级用户"],
        "The account hdfs, or a member of its supergroup. No permission check applies to it.",
        "hdfs 账号，或超级用户组的成员。任何权限检查都不适用于它。",
    ),
    term(
        &["mapper", "mapper"],
        "A task that reads one split of a job's input.",
        "读取作业输入中一个分片的任务。",
    ),
    term(
        &["reducer", "reducer"],
        "A task that gathers the mappers' rows by key, as GROUP BY and joins need.",
        "按键汇总各 mapper 输出的任务，GROUP BY 和 JOIN 都需要它。",
    ),
    term(
        &["split", "分片"],
        "The share of the input that one mapper reads: part of a file, or several files.",
        "一个 mapper 负责读取的那部分输入：可以是文件的一段，也可以是若干个文件。",
    ),
    term(
        &["dynamic partition", "动态分区"],
        "A partition whose value comes from each row, not from the statement.",
        "分区值取自每一行数据，而不是写在语句里的分区。",
    ),
    term(
        &["external table", "外部表"],
        "A table whose files Hive reads and writes but does not own.",
        "Hive 可以读写其文件、但文件不归 Hive 管理的表。",
    ),
    term(
        &["transactional table", "事务表"],
        "A table whose writes the metastore numbers and commits. Readers see only committed ones.",
        "每次写入都由 metastore 编号并提交的表。读取方只能看到已提交的写入。",
    ),
    term(
        &["quota", "配额"],
        "A limit that an administrator sets on the names or the bytes under a directory.",
        "管理员为目录设置的上限，限制其下的名称数量或字节数。",
    ),
];

impl Term {
    pub fn name(&self, lang: Lang) -> &'static str {
        self.spellings.get(usize::from(lang == Lang::Chinese)).copied().unwrap_or_default()
    }

    pub fn meaning(&self, lang: Lang) -> &'static str {
        lang.pick(self.meaning[0], self.meaning[1])
    }

    /// How many bytes at the start of `text` are this term, or its plural, as whole words.
    fn length_in(&self, text: &str) -> Option<usize> {
        self.spellings.iter().find_map(|spelling| {
            let (start, rest) = text.split_at_checked(spelling.len())?;
            let rest = rest.strip_prefix('s').unwrap_or(rest);
            let is_whole = !spelling.ends_with(is_in_word) || !rest.starts_with(is_in_word);
            (is_whole && start.eq_ignore_ascii_case(spelling)).then_some(text.len() - rest.len())
        })
    }
}

/// Paths and the names of settings count as one word.
fn is_in_word(letter: char) -> bool {
    letter.is_ascii_alphanumeric() || "/_-".contains(letter)
}

/// Where each term first stands in `prose`, with its index in [`TERMS`]. `seen` holds those to pass over.
pub fn find_terms(prose: &str, seen: &mut Vec<usize>) -> Vec<(Range<usize>, usize)> {
    let (mut found, mut free, mut previous) = (Vec::new(), 0, ' ');
    for (start, letter) in prose.char_indices() {
        let starts_word = !(letter.is_ascii() && (is_in_word(previous) || previous == '.'));
        previous = letter;
        let Some(rest) = prose.get(start..).filter(|_| starts_word && start >= free) else { continue };
        let term = TERMS.iter().enumerate().find_map(|(index, term)| Some((index, term.length_in(rest)?)));
        if let Some((index, length)) = term {
            free = start + length;
            if !seen.contains(&index) {
                seen.push(index);
                found.push((start..free, index));
            }
        }
    }
    found
}

/// The end of `before` and the start of `after` that must stay on one line with a term between them.
pub fn clinging<'a>(before: &'a str, after: &'a str) -> (&'a str, &'a str) {
    let head = before.trim_end_matches(|letter| "([“‘（《「".contains(letter)).len();
    let rest = after.trim_start_matches(|letter| ".,:;?!)]'”’…。，、：；？！）》」".contains(letter));
    let rest = if after.starts_with("'s") { rest.strip_prefix('s').unwrap_or(rest) } else { rest };
    (before.get(head..).unwrap_or_default(), after.strip_suffix(rest).unwrap_or_default())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn terms(prose: &str) -> Vec<&str> {
        find_terms(prose, &mut Vec::new()).into_iter().map(|(range, _)| &prose[range]).collect()
    }

    #[test]
    fn a_term_is_found_once_as_a_whole_word() {
        assert_eq!(terms("Staging is in a zone. The staging directory is not."), ["Staging", "zone"]);
        assert_eq!(terms("The umask cuts default ACLs for 2 mappers"), ["umask", "default ACLs", "mappers"]);
        assert_eq!(terms("splitting /tmp/staging with fs.trash.interval"), [""; 0]);
    }

    #[test]
    fn chinese_needs_no_spaces() {
        assert_eq!(terms("把暂存目录交给distcp，再看默认 ACL。"), ["暂存目录", "distcp", "默认 ACL"]);
    }

    #[test]
    fn punctuation_clings_to_a_term() {
        assert_eq!(clinging("a copy (", "). Then"), ("(", ")."));
        assert_eq!(clinging("the ", "'s memory"), ("", "'s"));
        assert_eq!(clinging("写到“", "”，再"), ("“", "”，"));
        assert_eq!(clinging("a, ", " (b)"), ("", ""));
    }

    #[test]
    fn every_term_is_found_by_both_its_names_and_explained_in_both_languages() {
        for (index, term) in TERMS.iter().enumerate() {
            for name in Lang::ALL.map(|lang| term.name(lang)) {
                assert_eq!(find_terms(name, &mut Vec::new()), [(0..name.len(), index)]);
            }
            assert!(term.meaning(Lang::English).is_ascii() && !term.meaning(Lang::Chinese).is_ascii());
        }
    }
}
