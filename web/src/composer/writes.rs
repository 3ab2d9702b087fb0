//! The files that a step's job writes.

use std::rc::Rc;

use movelab_hive::{ASSUMED_WRITES, Fact};
use movelab_scenario::Event;
use movelab_scenario::edit::{Edit, OutputDraft, StepKey, TopKey, WritesDraft};
use yew::prelude::*;

use crate::composer::step_words as words;
use crate::form::{Field, Form, Kind, Place, filled, free_name, place, readable_size};
use crate::language::prose;
use crate::state::Played;
use crate::widgets::{joining_word, link};

/// Where the sizes of a step's output come from, when the step does not give them.
#[derive(Clone, PartialEq)]
pub enum Sizes {
    NoJob,
    FromSourceTable,
    /// The model's default stands in, since this table is not declared.
    Assumed(Rc<str>),
}

pub fn sizes_of_steps(played: &Played) -> Vec<Sizes> {
    let mut steps = Vec::new();
    let run = played.walk.run();
    for (_, event) in run.landmarks(Default::default()..run.trace.end()) {
        match (event, steps.last_mut()) {
            (Event::Step(_), _) => steps.push(Sizes::NoJob),
            (Event::Fact(fact), Some(sizes)) => {
                if let Fact::AssumedWrites { table, .. } = &**fact {
                    *sizes = Sizes::Assumed(table.clone());
                }
            }
            (Event::Job(_), Some(sizes @ Sizes::NoJob)) => *sizes = Sizes::FromSourceTable,
            _ => {}
        }
    }
    steps
}

/// Files by partition. A job without dynamic partitions has one group, with no name.
type Groups = Vec<(Option<String>, Vec<OutputDraft>)>;

fn assumed() -> Groups {
    let file = |bytes: &u64| OutputDraft { size: readable_size(&bytes.to_string()), count: None };
    vec![(None, ASSUMED_WRITES.iter().map(file).collect())]
}

pub fn view(
    form: &Form,
    step: usize,
    writes: Option<&WritesDraft>,
    sizes: &Sizes,
    is_expanded: bool,
) -> Html {
    let lang = form.lang;
    let editor = |groups| Editor { form, step, groups, is_expanded };
    let (editor, question) = match (writes, sizes) {
        (Some(WritesDraft::Files(files)), _) => (editor(vec![(None, files.clone())]), None),
        (Some(WritesDraft::Partitions(partitions)), _) => (
            editor(partitions.iter().map(|(name, files)| (Some(name.clone()), files.clone())).collect()),
            None,
        ),
        (None, Sizes::Assumed(table)) => (editor(assumed()), Some(words::ask_for_sizes(lang, table))),
        (None, Sizes::FromSourceTable) => {
            return html! {
                <div class="row">
                    <span class="muted">{ words::sized_by_input(lang) }</span>
                    { editor(assumed()).link(words::set_sizes(lang), &|_| ()) }
                </div>
            };
        }
        (None, Sizes::NoJob) => return Html::default(),
    };
    html! {
        <div class="writes">
            <div>{ for editor.groups.iter().enumerate().map(|(group, (name, files))| editor.group(group, name.as_deref(), files)) }</div>
            { question.map(|question| html! { <p class="question">{ prose(&question) }</p> }) }
            { form.problem_at(&editor.place(None, None)) }
            if is_expanded {
                <div class="row actions">
                    { editor.link(words::add_partition(lang), &add_partition) }
                    if writes.is_some() { { editor.link(words::unset_sizes(lang), &Vec::clear) } }
                </div>
            }
        </div>
    }
}

/// The sizes that a step writes, unless it has none of its own.
pub fn writes_control(form: &Form, step: usize) -> Option<Html> {
    let (writes, sizes) = (form.draft().steps.get(step)?.writes.as_ref(), sizes_of_steps(&form.played));
    let sizes = sizes.get(step).filter(|sizes| writes.is_some() || matches!(sizes, Sizes::Assumed(_)))?;
    Some(view(form, step, writes, sizes, false))
}

fn add_partition(groups: &mut Groups) {
    let taken = |name: &str| groups.iter().any(|(other, _)| other.as_deref() == Some(name));
    let column = groups.iter().find_map(|(name, _)| Some(name.as_ref()?.rsplit_once('=')?.0)).unwrap_or("dt");
    let stem = format!("{column}=");
    let name = free_name(&stem, &|name| name == stem || taken(name));
    match groups.last_mut() {
        Some((name @ None, _)) => *name = Some(format!("{stem}1")),
        last => {
            let files = last.map(|(_, files)| files.clone()).unwrap_or_default();
            groups.push((Some(name), files));
        }
    }
}

fn to_edit(step: usize, mut groups: Groups) -> Edit {
    let writes = match groups.as_mut_slice() {
        [] => None,
        [(None, files)] => Some(WritesDraft::Files(std::mem::take(files))),
        _ => Some(WritesDraft::Partitions(
            groups.into_iter().map(|(name, files)| (name.unwrap_or_default(), files)).collect(),
        )),
    };
    Edit::SetWrites { step, writes }
}

struct Editor<'a> {
    form: &'a Form,
    step: usize,
    groups: Groups,
    is_expanded: bool,
}

impl Editor<'_> {
    fn changed(&self, change: &dyn Fn(&mut Groups)) -> Edit {
        let mut groups = self.groups.clone();
        change(&mut groups);
        to_edit(self.step, groups)
    }

    fn with_files(&self, group: usize, change: &dyn Fn(&mut Vec<OutputDraft>)) -> Edit {
        self.changed(&|groups| groups.get_mut(group).into_iter().for_each(|(_, files)| change(files)))
    }

    /// The edit for a field, where `write` puts the typed text into the groups.
    fn typed(&self, write: impl Fn(&mut Groups, String) -> Option<()> + 'static) -> Callback<String, Edit> {
        let (step, groups) = (self.step, self.groups.clone());
        Callback::from(move |text| {
            let mut groups = groups.clone();
            write(&mut groups, text);
            to_edit(step, groups)
        })
    }

    fn link(&self, label: &'static str, change: &dyn Fn(&mut Groups)) -> Html {
        link(label, self.form.on_click(self.changed(change)))
    }

    fn place(&self, partition: Option<&str>, file: Option<usize>) -> Place {
        let mut place = place(&[TopKey::Steps.name(), &self.step.to_string(), StepKey::Writes.name()]);
        place.extend(partition.map(str::to_owned).into_iter().chain(file.map(|file| file.to_string())));
        place
    }

    fn group(&self, group: usize, partition: Option<&str>, files: &[OutputDraft]) -> Html {
        let (form, lang) = (self.form, self.form.lang);
        let another =
            OutputDraft { size: files.last().map_or("1M", |file| &file.size).to_owned(), count: None };
        let add = self.with_files(group, &|files| files.push(another.clone()));
        html! {
            <div class="row">
                if group == 0 { { joining_word(words::writes(lang)) } }
                if let Some(partition) = partition {
                    <span class="chip">
                        <Field
                            form={form.clone()} class="mono" kind={Kind::Name}
                            label={words::partition(lang)}
                            value={partition.to_owned()}
                            place={self.place(Some(partition), None)}
                            edit={self.typed(move |groups, text| groups.get_mut(group).map(|(name, _)| *name = Some(text)))}
                        />
                        { form.remove_button(partition, self.changed(&|groups| drop(groups.remove(group)))) }
                    </span>
                }
                { for files.iter().enumerate().map(|(index, file)| self.file(group, partition, index, file)) }
                <button title={words::add_file(lang)} aria-label={words::add_file(lang)} onclick={form.on_click(add)}>{ "+" }</button>
            </div>
        }
    }

    fn file(&self, group: usize, partition: Option<&str>, index: usize, file: &OutputDraft) -> Html {
        let (form, lang) = (self.form, self.form.lang);
        let edit = |write: fn(&mut OutputDraft, &str)| {
            self.typed(move |groups, text| {
                groups.get_mut(group)?.1.get_mut(index).map(|file| write(file, &text))
            })
        };
        let place = |key: &str| {
            let mut place = self.place(partition, Some(index));
            place.extend((file.count.is_some() || key == "count").then(|| key.to_owned()));
            place
        };
        let remove = self.with_files(group, &|files| drop(files.remove(index)));
        html! {
            <span class="chip">
                <Field
                    form={form.clone()}
                    label={words::size_of_file(lang, index + 1).plain()}
                    value={readable_size(&file.size)}
                    place={place("size")}
                    edit={edit(|file, text| file.size = text.trim().to_owned())}
                />
                if self.is_expanded || file.count.is_some() {
                    { joining_word("×") }
                    <Field
                        form={form.clone()} placeholder="1"
                        label={words::count_of_file(lang, index + 1).plain()}
                        value={file.count.clone().unwrap_or_default()}
                        place={place("count")}
                        edit={edit(|file, text| file.count = Some(filled(text).unwrap_or_else(|| "1".to_owned())))}
                    />
                }
                { form.remove_button(&words::file(lang, index + 1).plain(), remove) }
            </span>
        }
    }
}
