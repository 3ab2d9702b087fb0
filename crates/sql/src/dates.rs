//! Dates and times in no time zone, and Java's patterns for them.

pub(super) const ISO_DATE: &str = "yyyy-MM-dd";
pub(super) const ISO_TIME: &str = "yyyy-MM-dd HH:mm:ss";
pub(super) const DAY: i64 = 86_400;
/// The fields that every version reads alike. `YYYY`, for one, is the year of the week.
const FIELDS: [&str; 6] = ["yyyy", "MM", "dd", "HH", "mm", "ss"];
/// Before the first, versions differ in their calendar.
const YEARS: std::ops::RangeInclusive<i64> = 1600..=9999;

/// Seconds since 1 March of the year 0, so that a leap day ends its year.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Moment(i64);

impl Moment {
    /// A month or a day past its range carries over.
    pub fn of(year: i64, month: i64, day: i64) -> Self {
        let months = year * 12 + month - 3;
        let (year, month) = (months.div_euclid(12), months.rem_euclid(12));
        Self((year * 365 + year / 4 - year / 100 + year / 400 + (153 * month + 2) / 5 + day - 1) * DAY)
    }

    /// A date, with or without a time.
    pub fn read(text: &str) -> Option<Self> {
        Self::parse(text, ISO_DATE).or_else(|| Self::parse(text, ISO_TIME))
    }

    /// Only a text that the pattern would give back is taken.
    pub fn parse(text: &str, pattern: &str) -> Option<Self> {
        let field = |name: &str, usual: i64| match pattern.find(name) {
            Some(start) => text.get(start..start + name.len())?.parse().ok(),
            None => Some(usual),
        };
        let seconds = (field("HH", 0)? * 60 + field("mm", 0)?) * 60 + field("ss", 0)?;
        let moment = Self::of(field("yyyy", 1970)?, field("MM", 1)?, field("dd", 1)?).after(seconds);
        (moment.written(pattern)? == text).then_some(moment)
    }

    pub fn written(self, pattern: &str) -> Option<String> {
        let ((year, month, day), seconds) = (self.date(), self.0.rem_euclid(DAY));
        let values = [year, month, day, seconds / 3600, seconds / 60 % 60, seconds % 60];
        let mut text = pattern.to_owned();
        for (name, value) in FIELDS.iter().zip(values) {
            text = text.replacen(name, &format!("{value:02}"), 1);
        }
        let is_understood =
            !text.contains(|letter: char| letter.is_ascii_alphabetic() || "'[]{}#".contains(letter));
        (is_understood && YEARS.contains(&year)).then_some(text)
    }

    pub fn after(self, seconds: i64) -> Self {
        Self(self.0 + seconds)
    }

    pub fn days(self) -> i64 {
        self.0.div_euclid(DAY)
    }

    /// The year, the month and the day.
    pub fn date(self) -> (i64, i64, i64) {
        let has_begun = |year, month| Self::of(year, month, 1).0 <= self.0;
        let estimate = self.days() * 400 / 146_097;
        let year = (estimate - 1..=estimate + 1).rfind(|year| has_begun(*year, 1)).unwrap_or(estimate);
        let month = (1..=12).rfind(|month| has_begun(year, *month)).unwrap_or(1);
        (year, month, self.days() - Self::of(year, month, 0).days())
    }

    /// In Hive, the last day of a month stays the last.
    pub fn months_later(self, months: i64) -> Self {
        let (year, month, day) = self.date();
        let (same, last) = (Self::of(year, month + months, day), Self::of(year, month + months + 1, 0));
        if same.0 > last.0 || self.days() == Self::of(year, month + 1, 0).days() { last } else { same }
    }
}

/// `2026-1-5` in full. With `rolls_over`, the 30th of February is a day in March.
pub fn calendar_date(text: &str, rolls_over: bool) -> Option<String> {
    let fields: Vec<i64> = text.split('-').map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let [year @ 0..=9999, month @ 1..=12, day @ 1..=31] = fields[..] else { return None };
    let (year, month, own_day) = Moment::of(year, month, day).date();
    (rolls_over || own_day == day).then(|| format!("{year:04}-{month:02}-{own_day:02}"))
}
