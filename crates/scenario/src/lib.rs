//! MoveLab's scenario format, and running a scenario.
