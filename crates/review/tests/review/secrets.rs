//! No secret of a script, a variable or a site file reaches a review, its scenarios or its baseline.

use movelab_review::{Baseline, Options};

use crate::*;

#[test]
fn no_secret_is_in_anything_that_a_review_gives() {
    let site = "<configuration><property><name>fs.s3a.secret.key</name><value>hunter2</value></property>\
        <property><name>hive.exec.stagingdir</name><value>s3a://id:hunter2@b/staging</value></property></configuration>";
    let script = "SET fs.s3a.secret.key=hunter2;\nSET javax.jdo.option.ConnectionPassword=a;hunter2;\nSET hive.merge.mapfiles=hunter2;\n\
        SET hivevar:token=hunter2;\nSET hivevar:x=hunter2;\n!connect jdbc:hive2://h bob hunter2\n;\n!sh mysql -phunter2 /x/hunter2;\n\
        ADD JAR s3a://id:hunter2@b/a.jar;\ndfs -Dfs.s3a.secret.key=hunter2 -rm /tmp/x;\n\
        INSERT OVERWRITE DIRECTORY 's3a://id:hunter2@b/o' SELECT aes_encrypt(a, 'hunter2'), '${x}' -- hunter2\nFROM dw.raw WHERE pw = \"hunter2\";\n\
        INSERT OVERWRITE DIRECTORY 's3a://id:${pass}@b/p' SELECT 1;\nINSERT OVERWRITE DIRECTORY '/tmp/${token}' SELECT 1;\n\
        INSERT OVERWRITE DIRECTORY 's3a://id:hunter2@b/${none}' SELECT 1;\n\
        CREATE EXTERNAL TABLE dw.j (a int) STORED BY 'x.Jdbc' TBLPROPERTIES ('hive.sql.dbcp.password'='hunter2');\n\
        CREATE TABLE dw.k (a int COMMENT 'hunter2') TBLPROPERTIES ('secret'='hunter2');\n\
        INSERT INTO dw.k VALUES ('hunter2');\nINSERT INTO dw.k SELECT 'a' 'hunter2' 'b' FORM x y 'hunter2';\n\
        MERGE INTO dw.m USING dw.n ON a = 'hunter2' WHEN MATCHED THEN DELETE;\nSELECT 'a, 'hunter2' FROM t;";
    let script = &format!(
        "CREATE TABLE dw.l (a int) ROW FORMAT DELIMITED LINES TERMINATED BY 'hunter2' FIELDS TERMINATED BY ',';\n{script}"
    );
    for to in [None, Some("4.0".to_owned())] {
        let options = Options {
            variables: pairs(&[("pass", "hunter2")]),
            with_scenarios: true,
            to,
            ..Options::default()
        };
        let review = checked_with(&[PEOPLE, &listing(), site], &[script], options);
        let all = format!("{review:#?}{:#?}", Baseline::of(&review));
        let leaks = Vec::from_iter(all.lines().filter(|line| line.contains("hunter2")));
        assert_eq!(leaks, [""; 0]);
        assert!(all.contains("s3a://b/o") && all.contains("s3a://b/p"));
    }
}
