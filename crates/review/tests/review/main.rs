//! Scripts and cluster files as people bring them, with what a review must say of each.
#![cfg(test)]

mod clusters;
mod columns;
mod definitions;
mod expectations;
mod gaps;
mod rows;
mod secrets;
mod slips;
mod spark;
mod upgrade;

use movelab_review::{NamedText, Options, Request, Review, Row, Status, review};

const W: &str = "/user/hive/warehouse";
const PEOPLE: &str = "[etl@gw ~]$ hive --version\nHive 3.1.3\n[etl@gw ~]$ id\nuid=1(etl) gid=1(etl) groups=1(etl),2(bi)\n\
    [etl@gw ~]$ id bob\nuid=2(bob) gid=2(bi) groups=2(bi)\n";
const COPY: &str =
    "INSERT OVERWRITE TABLE dw.sales PARTITION (dt='2026-01-03') SELECT * FROM dw.raw WHERE dt='2026-01-03';";

/// A row of `hdfs dfs -ls`. The path is in the warehouse.
fn listed(mode: &str, owner: &str, size: u64, path: &str) -> String {
    let copies = if mode.starts_with('d') { "-" } else { "3" };
    format!("{mode}   {copies} {owner} bi {size:>12} 2026-01-03 02:00 {W}/{path}\n")
}

/// `dw.raw` has 300 MB a day for three days. `dw.sales` has 20 MB on the first, and 50 MB on the second.
fn listing() -> String {
    let mut text = listed("drwxr-xr-x", "etl", 0, "dw.db");
    for (table, days) in [("raw", &[300, 300, 300][..]), ("sales", &[20, 50])] {
        text += &listed("drwxr-x---", "etl", 0, &format!("dw.db/{table}"));
        for (day, megabytes) in (1..).zip(days) {
            let partition = format!("dw.db/{table}/dt=2026-01-0{day}");
            text += &listed("drwxr-x---", "etl", 0, &partition);
            text += &listed("-rw-r-----", "etl", megabytes << 20, &format!("{partition}/000000_0"));
        }
    }
    text
}

fn request(cluster: &[&str], scripts: &[&str], options: Options) -> Request {
    let named = |start: &str, texts: &[&str]| {
        let file = |(number, text): (usize, &&str)| NamedText {
            name: format!("{start}{number}"),
            text: (*text).to_owned(),
        };
        (1..).zip(texts).map(file).collect()
    };
    Request {
        cluster: named("cluster", cluster),
        to_cluster: Vec::new(),
        scripts: named("script", scripts),
        options,
    }
}

fn checked_with(cluster: &[&str], scripts: &[&str], options: Options) -> Review {
    review(&request(cluster, scripts, options), &mut |_| {}).unwrap()
}

/// Against [`PEOPLE`] and [`listing`].
fn checked(script: &str) -> Review {
    checked_with(&[PEOPLE, &listing()], &[script], Options::default())
}

fn rows(review: &Review) -> Vec<&Row> {
    review.rows().map(|it| it.1).collect()
}

/// For each row its status, the kind of its gap, and the kinds of its findings.
fn told(review: &Review) -> Vec<String> {
    let words = |row: &Row| {
        let gap = row.gap.iter().filter(|_| row.status != Status::Unreadable).map(|it| it.kind.name());
        let start = if row.gap.is_none() || row.status == Status::Unreadable {
            Some(row.status.name())
        } else {
            None
        };
        Vec::from_iter(start.into_iter().chain(gap).chain(row.findings.iter().map(|it| it.kind.as_str())))
            .join(" ")
    };
    review.rows().map(|it| words(it.1)).collect()
}

fn pairs(pairs: &[(&str, &str)]) -> Vec<(String, String)> {
    pairs.iter().map(|(name, value)| ((*name).to_owned(), (*value).to_owned())).collect()
}
