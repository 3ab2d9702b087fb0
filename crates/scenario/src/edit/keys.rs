//! The keys of the format that hold one value.

/// A top-level key that holds one value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TopKey {
    Title,
    TitleZh,
    Note,
    NoteZh,
    Hive,
    Hadoop,
    Metastore,
    Distcp,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum EntryKey {
    Size,
    Count,
    Owner,
    Group,
    Mode,
    Acl,
    Zone,
    BlockSize,
    NameQuota,
    SpaceQuota,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum StepKey {
    User,
    Run,
    Through,
    KilledAfter,
    ClientPatches,
    Caption,
    CaptionZh,
}

impl TopKey {
    pub fn name(self) -> &'static str {
        match self {
            Self::Title => "title",
            Self::TitleZh => "title_zh",
            Self::Note => "note",
            Self::NoteZh => "note_zh",
            Self::Hive => "hive",
            Self::Hadoop => "hadoop",
            Self::Metastore => "metastore",
            Self::Distcp => "distcp",
        }
    }
}

impl EntryKey {
    pub fn name(self) -> &'static str {
        match self {
            Self::Size => "size",
            Self::Count => "count",
            Self::Owner => "owner",
            Self::Group => "group",
            Self::Mode => "mode",
            Self::Acl => "acl",
            Self::Zone => "zone",
            Self::BlockSize => "block_size",
            Self::NameQuota => "name_quota",
            Self::SpaceQuota => "space_quota",
        }
    }
}

impl StepKey {
    pub fn name(self) -> &'static str {
        match self {
            Self::User => "user",
            Self::Run => "run",
            Self::Through => "through",
            Self::KilledAfter => "killed_after",
            Self::ClientPatches => "client_patches",
            Self::Caption => "caption",
            Self::CaptionZh => "caption_zh",
        }
    }
}
