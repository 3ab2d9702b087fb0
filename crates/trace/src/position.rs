//! A name for a place in a trace that survives an edit of the scenario, as an [`EventId`] does not.

use std::cmp::Reverse;

use crate::EventId;

/// What an event is about, without its values or its answer.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Subject {
    /// The scenario's step, from 0.
    pub step: usize,
    /// The name of the question, or of the kind of event.
    pub question: String,
    /// Empty for an event that is about no path.
    pub path: String,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Position {
    pub subject: Subject,
    /// How many earlier events have the same subject.
    pub occurrence: usize,
}

impl Position {
    /// Names the event `id`. `subjects` are in the order of the trace, and need cover only the
    /// events of the same step that ask the same question.
    pub fn of(id: EventId, subjects: &[(EventId, Subject)]) -> Option<Self> {
        let (_, subject) = subjects.iter().find(|(candidate, _)| *candidate == id)?;
        let occurrence = subjects.iter().filter(|(other, about)| *other < id && about == subject).count();
        Some(Self { subject: subject.clone(), occurrence })
    }

    /// The event of the same step and question whose path, and then occurrence, is nearest.
    pub fn find(&self, subjects: &[(EventId, Subject)]) -> Option<EventId> {
        let wanted = &self.subject;
        let same_question = || {
            subjects
                .iter()
                .filter(|(_, about)| about.step == wanted.step && about.question == wanted.question)
        };
        let (_, nearest) = same_question().min_by_key(|(_, about)| {
            (about.path != wanted.path, Reverse(likeness(&about.path, &wanted.path)))
        })?;
        let occurrences = same_question().filter(|(_, about)| about.path == nearest.path);
        occurrences.take(self.occurrence.saturating_add(1)).last().map(|(id, _)| *id)
    }
}

/// The names that two paths share at their end, then at their start. An edit more often moves a
/// directory than it renames the files inside.
fn likeness(left: &str, right: &str) -> (usize, usize) {
    let same = |(left, right): &(&str, &str)| left == right;
    (
        left.rsplit('/').zip(right.rsplit('/')).take_while(same).count(),
        left.split('/').zip(right.split('/')).take_while(same).count(),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    fn subjects(events: &[(usize, &str, &str)]) -> Vec<(EventId, Subject)> {
        let subject = |&(step, question, path): &(usize, &str, &str)| Subject {
            step,
            question: question.into(),
            path: path.into(),
        };
        (0..).map(EventId).zip(events.iter().map(subject)).collect()
    }

    fn follow(before: &[(usize, &str, &str)], id: u32, after: &[(usize, &str, &str)]) -> Option<u32> {
        Position::of(EventId(id), &subjects(before))?.find(&subjects(after)).map(|id| id.0)
    }

    #[test]
    fn every_event_is_found_again_in_its_own_trace() {
        let events =
            [(0, "big", "/a/a"), (0, "big", "/a"), (0, "big", "/a"), (0, "zone", "/a"), (1, "big", "/a")];
        for id in 0..5 {
            assert_eq!(follow(&events, id, &events), Some(id));
        }
    }

    #[test]
    fn a_file_is_followed_into_another_directory() {
        let before = [(0, "big", "/out/stage/0"), (0, "big", "/out/stage/1")];
        let after = [(0, "zone", "/tmp"), (0, "big", "/tmp/stage/0"), (0, "big", "/tmp/stage/1")];
        assert_eq!(follow(&before, 1, &after), Some(2));
    }

    #[test]
    fn a_lost_occurrence_gives_the_last_one_left() {
        assert_eq!(follow(&[(0, "big", "/a"); 3], 2, &[(0, "big", "/a"); 2]), Some(1));
    }

    #[test]
    fn a_question_that_the_step_no_longer_asks_is_not_found() {
        assert_eq!(follow(&[(0, "big", "/a")], 0, &[(0, "zone", "/a"), (1, "big", "/a")]), None);
    }
}
