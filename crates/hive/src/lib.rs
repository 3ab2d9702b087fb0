//! MoveLab's model of how Hive moves results into place.
