//! Lesson by lesson: how many were right, and what the others said. The one to go over again comes first.

use movelab_class::{ChallengeMark, LessonResults, Results, words as said};
use movelab_lesson::wording::authored;
use movelab_link::Route;
use movelab_text::{Lang, Text};
use yew::prelude::*;

use super::words;
use crate::language::prose;
use crate::lessons::course::{address_of, course};

pub fn view(lang: Lang, results: &Results) -> Html {
    let again = results.to_go_over();
    let others = results.lessons.iter().filter(|lesson| again.is_none_or(|again| again.name != lesson.name));
    html! {
        <>
            if again.is_none() && !results.lessons.is_empty() { <p>{ words::nothing_missed(lang) }</p> }
            <div class="tracks">
                { again.map(|lesson| card(lang, lesson, true)).unwrap_or_default() }
                { for others.map(|lesson| card(lang, lesson, false)) }
            </div>
        </>
    }
}

fn card(lang: Lang, results: &LessonResults, is_to_go_over: bool) -> Html {
    let (lesson, takers) = (&results.checked.lesson, results.takers());
    let href = match course().iter().any(|built_in| built_in.name == results.name) {
        true => address_of(&results.name),
        false => Route::OwnLesson(results.text.clone()).fragment(),
    };
    let questions =
        lesson.predictions.iter().zip(&results.questions).enumerate().map(|(index, (asked, it))| {
            let wrong =
                said::commonest_wrong(lang, results, index).map(|it| words::commonest_wrong(lang, it));
            let title = [words::question(lang, index + 1), authored(lang, &asked.question)];
            part(title, [it.right, takers], words::right_of(lang, it.right, takers), wrong)
        });
    let solved = results.count(ChallengeMark::is_solved);
    let shown = results.count(|mark| mark == ChallengeMark::SolvedAndShown);
    let mut tally = words::solved_of(lang, solved, takers);
    if shown > 0 {
        tally = words::with_solution(lang, tally, shown);
    }
    let obstacle = said::commonest_obstacle(lang, results).map(|it| words::commonest_obstacle(lang, it));
    let title = [said::challenge(lang).into(), authored(lang, &lesson.challenge.task)];
    html! {
        <section class={classes!(is_to_go_over.then_some("again"))}>
            if is_to_go_over { <p><strong>{ words::go_over(lang) }</strong>{ " " }{ words::why_go_over(lang) }</p> }
            <h4><a {href}>{ prose(&authored(lang, &lesson.title)) }</a></h4>
            <ul>{ for questions }{ part(title, [solved, takers], tally, obstacle) }</ul>
        </section>
    }
}

fn part([label, asked]: [Text; 2], [done, all]: [usize; 2], tally: Text, wrong: Option<Text>) -> Html {
    html! {
        <li>
            <p><strong>{ prose(&label) }</strong>{ " " }{ prose(&asked) }</p>
            <p class="tally"><i aria-hidden="true" style={format!("--share:{}%", done * 100 / all.max(1))} />{ prose(&tally) }</p>
            { wrong.map(|wrong| html! { <p class="caution">{ prose(&wrong) }</p> }).unwrap_or_default() }
        </li>
    }
}
