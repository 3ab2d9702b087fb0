//! What a learner has done, and its file. Nothing here drops work: what differs is kept side by side.

use movelab_scenario::{Field, Limit, Wanted, read_toml};
use toml_edit::Value;

use crate::Problem;
use crate::read::values::{FORMAT, Result, check_format, index, items, texts};

const ATTEMPT_KEYS: &[&str] = &["lesson", "answers", "watched", "hints", "solved", "scenario"];

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The files of the trainers' lessons that were opened.
    pub lessons: Vec<String>,
    /// A lesson's current attempt is the first of its attempts.
    pub attempts: Vec<Attempt>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Attempt {
    /// The lesson's name, whether or not this release has such a lesson.
    pub lesson: String,
    /// The option chosen for each prediction, from 0. Empty until the learner commits.
    pub answers: Vec<usize>,
    /// Every answer has been revealed.
    pub watched: bool,
    /// How many hints are open. The worked solution counts as one more.
    pub hints: usize,
    pub solved: bool,
    /// The challenge's scenario, once it has been edited.
    pub scenario: Option<String>,
}

impl Attempt {
    pub fn new(lesson: &str) -> Self {
        Self { lesson: lesson.to_owned(), ..Self::default() }
    }

    fn distance(&self) -> (bool, bool, bool, bool) {
        (self.solved, self.scenario.is_some(), self.watched, !self.answers.is_empty())
    }

    /// Whether all that `other` holds is in this one too.
    fn includes(&self, other: &Self) -> bool {
        self.lesson == other.lesson
            && (other.answers.is_empty() || self.answers == other.answers)
            && (other.scenario.is_none() || self.scenario == other.scenario)
            && self.watched >= other.watched
            && self.hints >= other.hints
            && self.solved >= other.solved
    }
}

impl Progress {
    pub fn parse(text: &str) -> Result<Self> {
        if text.len() as u64 > Limit::TextBytes.most() {
            return Err(Problem::TooLarge(Limit::TextBytes.most()).in_file());
        }
        read_toml(text, |root| {
            check_format(root, "progress_format")?;
            let top = root.record(&["progress_format", "lessons", "attempts"], Wanted::Table)?;
            let attempts =
                items(top.get("attempts"), 0, 10_000)?.iter().map(attempt).collect::<Result<_>>()?;
            Ok(Self { lessons: texts(top.get("lessons"))?, attempts })
        })
    }

    pub fn text(&self) -> String {
        let quoted = |text: &str| Value::from(text).to_string();
        let lessons: Vec<String> = self.lessons.iter().map(|lesson| quoted(lesson)).collect();
        let mut text = format!("progress_format = {FORMAT}\nlessons = [{}]\n", lessons.join(", "));
        for Attempt { lesson, answers, watched, hints, solved, scenario } in &self.attempts {
            let answers: Vec<String> = answers.iter().map(|answer| (answer + 1).to_string()).collect();
            text += &format!(
                "\n[[attempts]]\nlesson = {}\nanswers = [{}]\nwatched = {watched}\nhints = {hints}\nsolved = {solved}\n",
                quoted(lesson),
                answers.join(", "),
            );
            if let Some(scenario) = scenario {
                text += &format!("scenario = {}\n", quoted(scenario));
            }
        }
        text
    }

    /// The name under which a trainer's lesson is kept: FNV-1a of its text, whatever its line ends.
    /// A changed lesson is a new one, so that no answer is held against another question.
    pub fn name_of(lesson_text: &str) -> String {
        let bytes = lesson_text.trim_start_matches('\u{feff}').trim().bytes().filter(|byte| *byte != b'\r');
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x0100_0000_01b3);
        format!("own-{:x}", bytes.fold(0xcbf2_9ce4_8422_2325, mix))
    }

    pub fn add_lesson(&mut self, text: &str) {
        let name = Self::name_of(text);
        if self.lessons.iter().all(|known| Self::name_of(known) != name) {
            self.lessons.push(text.to_owned());
        }
    }

    /// The current attempt comes first.
    pub fn attempts_at<'a>(&'a self, lesson: &'a str) -> impl Iterator<Item = &'a Attempt> {
        self.attempts.iter().filter(move |attempt| attempt.lesson == lesson)
    }

    /// Makes `new` the current attempt in place of `old`. What another tab has made of `old` stays.
    pub fn replace(&mut self, old: &Attempt, new: Attempt) {
        self.attempts.retain(|attempt| attempt != old && !new.includes(attempt));
        self.attempts.insert(0, new);
    }

    /// Makes this the current attempt, and keeps all the others.
    pub fn take_up(&mut self, attempt: Attempt) {
        self.replace(&attempt.clone(), attempt);
    }

    /// The attempt that got furthest becomes the current one.
    pub fn merge(&mut self, other: Self) {
        other.lessons.iter().for_each(|lesson| self.add_lesson(lesson));
        for attempt in other.attempts {
            if self.attempts.iter().any(|known| known.includes(&attempt)) {
                continue;
            }
            self.attempts.retain(|known| !attempt.includes(known));
            let is_ahead = self
                .attempts_at(&attempt.lesson)
                .next()
                .is_some_and(|current| current.distance() < attempt.distance());
            self.attempts.insert(if is_ahead { 0 } else { self.attempts.len() }, attempt);
        }
    }
}

fn attempt(field: &Field<'_>) -> Result<Attempt> {
    let record = field.record(ATTEMPT_KEYS, Wanted::Table)?;
    let hints = record.read("hints", |hints| hints.whole_number(0))?.unwrap_or(0);
    Ok(Attempt {
        lesson: record.required("lesson")?.text()?,
        answers: items(record.get("answers"), 0, 10)?.iter().map(|it| index(it, 6)).collect::<Result<_>>()?,
        watched: record.read("watched", Field::boolean)?.unwrap_or(false),
        hints: hints.min(100) as usize,
        solved: record.read("solved", Field::boolean)?.unwrap_or(false),
        scenario: record.read("scenario", Field::text)?,
    })
}
