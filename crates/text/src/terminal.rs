//! Indented lines for a terminal.

#[derive(Default)]
pub struct Page(pub String);

impl Page {
    /// Every line of `text` is indented, so that none can pass for a line of the report.
    pub fn line(&mut self, depth: usize, prefix: &str, text: &str) {
        for line in text.lines() {
            self.0.extend([&"  ".repeat(depth), prefix, line.trim_end(), "\n"]);
        }
    }

    /// An empty line, unless nothing stands above it.
    pub fn gap(&mut self) {
        self.0.extend((!self.0.is_empty()).then_some('\n'));
    }

    pub fn section(&mut self, title: &str) {
        self.0.push('\n');
        self.line(0, "", title);
    }
}
