//! The Hadoop lines that are modelled.

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum HadoopVersion {
    #[default]
    V2_7,
    V2_10,
    V3_3,
}

impl HadoopVersion {
    pub const ALL: &[Self] = &[Self::V2_7, Self::V2_10, Self::V3_3];

    pub fn name(self) -> &'static str {
        match self {
            Self::V2_7 => "2.7",
            Self::V2_10 => "2.10",
            Self::V3_3 => "3.3",
        }
    }

    /// A full version such as `2.7.3` names its line.
    pub fn parse(text: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|version| {
            text.strip_prefix(version.name()).is_some_and(|rest| rest.is_empty() || rest.starts_with('.'))
        })
    }
}
