//! What the browser keeps for us between visits.

use web_sys::Storage;

/// The browser refused to keep something: its storage is full or turned off.
#[derive(Debug)]
pub struct Refused;

#[derive(Clone, Copy)]
pub enum Shelf {
    /// Shared by all tabs, and kept when they close.
    Browser,
    /// This tab's own, kept over a reload.
    Tab,
}

impl Shelf {
    fn storage(self) -> Option<Storage> {
        let window = gloo::utils::window();
        match self {
            Self::Browser => window.local_storage(),
            Self::Tab => window.session_storage(),
        }
        .ok()?
    }

    pub fn read(self, key: &str) -> Option<String> {
        self.storage()?.get_item(key).ok()?
    }

    pub fn write(self, key: &str, value: &str) -> Result<(), Refused> {
        self.storage().ok_or(Refused)?.set_item(key, value).map_err(|_| Refused)
    }
}
