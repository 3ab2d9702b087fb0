//! MoveLab's sentences and charts.
