//! What can be behind a bare "return code 1 from MoveTask", each with a scenario that shows it.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    SourceDirectory,
    TargetDirectory,
    StickyBit,
    ZoneBoundary,
    Quota,
    DistcpMissing,
    MissingParent,
}

impl Cause {
    /// The commonest first.
    pub const ALL: [Self; 7] = [
        Self::SourceDirectory,
        Self::TargetDirectory,
        Self::StickyBit,
        Self::ZoneBoundary,
        Self::Quota,
        Self::DistcpMissing,
        Self::MissingParent,
    ];

    pub fn example(self) -> &'static str {
        match self {
            Self::SourceDirectory => include_str!("causes/source-directory.toml"),
            Self::TargetDirectory => include_str!("causes/target-directory.toml"),
            Self::StickyBit => include_str!("causes/sticky-bit.toml"),
            Self::ZoneBoundary => include_str!("causes/zone-boundary.toml"),
            Self::Quota => include_str!("causes/quota.toml"),
            Self::DistcpMissing => include_str!("causes/distcp-missing.toml"),
            Self::MissingParent => include_str!("causes/missing-parent.toml"),
        }
    }
}
