//! MoveLab's model of HDFS, its client and its shell.
