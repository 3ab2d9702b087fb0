//! On MapReduce a job reads each directory once, for all the scans that want it.

use std::collections::HashMap;

use movelab_hdfs::Path;
use movelab_sql::Source;

use crate::metastore::Table;

/// Partitions by name and location.
type Directories = Vec<(String, Path)>;

/// Directories that the same scans read. Two pools never share a split.
pub(super) struct Pool<'a, 'q> {
    pub readers: Vec<&'a (Table, &'q Source)>,
    pub directories: Directories,
}

/// `pruned` has the directories of each source. Unless they `are_shared`, each source is a pool.
pub(super) fn pools<'a, 'q>(
    sources: &'a [(Table, &'q Source)],
    pruned: Vec<Directories>,
    are_shared: bool,
) -> Vec<Pool<'a, 'q>> {
    let mut wanted = HashMap::<_, Vec<usize>>::new();
    for (index, ((table, _), directories)) in sources.iter().zip(&pruned).enumerate().filter(|_| are_shared) {
        for (name, _) in directories {
            wanted.entry((&table.location, name)).or_default().push(index);
        }
    }
    let mut pools: Vec<(Vec<usize>, Directories)> = Vec::new();
    for (index, ((table, _), directories)) in sources.iter().zip(&pruned).enumerate() {
        let first_own = pools.len();
        pools.extend(directories.is_empty().then(|| (vec![index], Vec::new())));
        for directory in directories {
            let alone = vec![index];
            let readers = wanted.get(&(&table.location, &directory.0)).unwrap_or(&alone);
            match pools.iter_mut().skip(first_own).find(|(own, _)| own == readers) {
                Some((_, pool)) => pool.push(directory.clone()),
                None if readers.first() == Some(&index) => {
                    pools.push((readers.clone(), vec![directory.clone()]))
                }
                None => {}
            }
        }
    }
    let pool = |(readers, directories): (Vec<usize>, _)| Pool {
        readers: readers.iter().filter_map(|index| sources.get(*index)).collect(),
        directories,
    };
    pools.into_iter().map(pool).collect()
}
