//! Who can read, write and delete the path that is selected in the tree, and why.

use movelab_findings::words::labels::close;
use movelab_findings::words::rights as words;
use movelab_findings::{Rights, rights};
use movelab_hdfs::{Path, PermissionCheck, View};
use movelab_scenario::Run;
use movelab_text::Lang;
use yew::prelude::*;

use crate::language::prose;
use crate::widgets::{link, muted_paragraph, muted_span};

pub fn rights_table(lang: Lang, run: &Run, view: View, path: &Path, on_close: Callback<MouseEvent>) -> Html {
    let rows = rights(run, view, path);
    let verdict = |check: &PermissionCheck| {
        let (class, sign, answer) = match check.refusal() {
            None => ("may", "✓ ", words::yes(lang)),
            Some(_) => ("may-not", "✗ ", words::no(lang)),
        };
        html! { <td><b {class}>{ sign }{ answer }</b>{ " " }{ muted_span(&words::reason(lang, check)) }</td> }
    };
    let row = |Rights { who, read, write, delete }: &Rights| {
        html! { <tr><th scope="row">{ prose(&words::name(lang, who, true)) }</th>{ for [read, write, delete].map(verdict) }</tr> }
    };
    let headings = [words::who, words::read, words::write, words::delete]
        .map(|it| html! { <th scope="col">{ it(lang) }</th> });
    let remark = match (path.is_on_hdfs(), rows.is_empty()) {
        (false, _) => words::no_permissions(lang),
        (true, true) => words::absent(lang),
        (true, false) => words::superuser_note(lang),
    };
    let title = words::title(lang, path);
    html! {
        <section class="rights" aria-label={title.plain()}>
            <div class="rights-head"><h3>{ prose(&title) }</h3>{ link(close(lang), on_close) }</div>
            if !rows.is_empty() {
                <table><thead><tr>{ for headings }</tr></thead><tbody>{ for rows.iter().map(row) }</tbody></table>
            }
            { muted_paragraph(remark) }
        </section>
    }
}
