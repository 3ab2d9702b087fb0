//! Permission bits: `FsAction` and `FsPermission`.

use std::fmt;
use std::ops::{BitAnd, BitOr};

/// Some of read, write and execute. It displays as `r-x`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Access(u8);

impl Access {
    pub const NONE: Self = Self(0);
    pub const EXECUTE: Self = Self(1);
    pub const WRITE: Self = Self(2);
    pub const WRITE_EXECUTE: Self = Self(3);
    pub const READ: Self = Self(4);
    pub const READ_EXECUTE: Self = Self(5);
    pub const ALL: Self = Self(7);

    /// From the lowest three bits.
    pub const fn from_bits(bits: u16) -> Self {
        Self((bits & 7) as u8)
    }

    /// From exactly three letters, such as `r-x`.
    pub fn parse(symbol: &str) -> Option<Self> {
        (0..8).map(Self).find(|access| access.symbol() == symbol)
    }

    pub fn bits(self) -> u16 {
        self.0.into()
    }

    pub fn implies(self, other: Self) -> bool {
        self & other == other
    }

    pub fn without(self, other: Self) -> Self {
        Self(self.0 & !other.0)
    }

    pub fn symbol(self) -> &'static str {
        let at = usize::from(self.0) * 3;
        "-----x-w--wxr--r-xrw-rwx".get(at..at + 3).unwrap_or_default()
    }

    /// The name in error messages.
    pub fn java_name(self) -> &'static str {
        match self.0 {
            0 => "NONE",
            1 => "EXECUTE",
            2 => "WRITE",
            3 => "WRITE_EXECUTE",
            4 => "READ",
            5 => "READ_EXECUTE",
            6 => "READ_WRITE",
            _ => "ALL",
        }
    }
}

impl BitAnd for Access {
    type Output = Self;

    fn bitand(self, other: Self) -> Self {
        Self(self.0 & other.0)
    }
}

impl BitOr for Access {
    type Output = Self;

    fn bitor(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }
}

impl fmt::Display for Access {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.symbol())
    }
}

/// Nine permission bits and the sticky bit; also a umask. It displays as `rwxr-xr-t`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Mode(u16);

impl Mode {
    /// What a client asks for when it makes a directory, before the umask.
    pub const DIRECTORY: Self = Self(0o777);
    /// What a client asks for when it makes a file, before the umask.
    pub const FILE: Self = Self(0o666);
    const STICKY: u16 = 0o1000;

    pub const fn new(bits: u16) -> Self {
        Self(bits & 0o1777)
    }

    pub fn of(owner: Access, group: Access, other: Access, sticky: bool) -> Self {
        Self(owner.bits() << 6 | group.bits() << 3 | other.bits() | if sticky { Self::STICKY } else { 0 })
    }

    /// From three octal digits, or four that start with 0 or 1.
    pub fn parse_octal(text: &str) -> Option<Self> {
        let is_octal = matches!(text.len(), 3 | 4) && text.bytes().all(|digit| digit.is_ascii_digit());
        u16::from_str_radix(text, 8).ok().filter(|bits| is_octal && *bits <= 0o1777).map(Self)
    }

    pub fn bits(self) -> u16 {
        self.0
    }

    /// As `755` or `1777`.
    pub fn octal(self) -> String {
        format!("{:03o}", self.0)
    }

    pub fn owner(self) -> Access {
        Access::from_bits(self.0 >> 6)
    }

    /// The group's bits, which are the mask when the inode has an access ACL.
    pub fn group(self) -> Access {
        Access::from_bits(self.0 >> 3)
    }

    pub fn other(self) -> Access {
        Access::from_bits(self.0)
    }

    pub fn is_sticky(self) -> bool {
        self.0 & Self::STICKY != 0
    }

    /// `applyUMask`, which also drops the sticky bit.
    pub fn less_umask(self, umask: Self) -> Self {
        Self(self.0 & !umask.0 & 0o777)
    }
}

impl fmt::Display for Mode {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let other = self.other().symbol();
        let (start, last) = other.split_at_checked(2).unwrap_or_default();
        let last = match (self.is_sticky(), last) {
            (false, _) => last,
            (true, "x") => "t",
            (true, _) => "T",
        };
        write!(formatter, "{}{}{start}{last}", self.owner(), self.group())
    }
}
