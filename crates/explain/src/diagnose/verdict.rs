//! Whether the run ends as the paste does, and what to make of that.

use movelab_insight::diagnosis::{Diagnosis, Likeness, Verdict, error_of};
use movelab_insight::paste::{FailureKind, Paste};

use crate::{Lang, Text};

crate::messages! {
    reproduced = "Your error is reproduced", "已重现你的报错";
    fails_differently = "The run fails, but with another error", "运行失败，但报错与你的不同";
    not_reproduced = "Your error is not reproduced", "未能重现你的报错";
    no_cause = "This error does not give its cause", "这条报错没有给出原因";
    outside = "The cause is outside the model", "原因在模型之外";
    no_error = "No error in the paste: this is what the statement does", "粘贴内容中没有报错：语句的行为如下";
    nothing_to_run = "There is no statement to run", "没有可运行的语句";

    by_elimination() = "Your paste does not name the cause. This is the one that follows from its facts.",
        "粘贴内容没有写明原因。这是根据其中的事实推出的原因。";
    only_a_warning() = "Hive only warns of this and goes on, so the files keep their old permissions.",
        "Hive 对此只发出警告并继续执行，文件会保留原有权限。";
    fact_is_wrong() = "A fact is missing, or one of the assumptions is wrong.", "缺少某项事实，或某个假设不成立。";
    succeeds_here() = "With these facts the statement succeeds, so the cause is in something that the paste does not show.",
        "按这些事实，语句可以成功，因此原因在粘贴内容未涉及的地方。";
    look_in_log() = "The cause is in Hive's log, after the last `Caused by:` (`/tmp/$USER/hive.log`, or HiveServer2's log). Paste that, with the statement.",
        "原因在 Hive 日志最后一个 `Caused by:` 之后（`/tmp/$USER/hive.log` 或 HiveServer2 的日志）。请连同语句一起粘贴。";
    cannot_simulate() = "MoveLab cannot reproduce this or try fixes for it.", "MoveLab 无法重现它，也无法为它试验修复办法。";
    add_statement() = "Paste the statement too, or open these facts in the Lab and add a step.",
        "请再粘贴语句，或在实验室中打开这些事实并添加步骤。";

    succeeds = "succeeds", "成功";
    fails = "fails in its own way", "以其他方式失败";
    same_cause = "same cause, other words", "原因相同，措辞不同";
    same_words = "same error", "报错相同";
}

pub fn verdict(lang: Lang, diagnosis: &Diagnosis) -> &'static str {
    match diagnosis.verdict {
        Verdict::Reproduced => reproduced(lang),
        Verdict::FailsDifferently => fails_differently(lang),
        Verdict::NotReproduced => not_reproduced(lang),
        Verdict::OutsideTheModel => outside(lang),
        Verdict::NoError => no_error(lang),
        Verdict::NothingToRun if diagnosis.possible_causes.is_empty() => nothing_to_run(lang),
        Verdict::NothingToRun => no_cause(lang),
    }
}

pub fn advice(lang: Lang, paste: &Paste, diagnosis: &Diagnosis) -> Vec<Text> {
    let is_bare = error_of(paste).is_some_and(|failure| failure.kind == FailureKind::MoveFailed);
    let is_open = !diagnosis.possible_causes.is_empty();
    let first = match diagnosis.verdict {
        Verdict::Reproduced if is_bare => Some(by_elimination(lang)),
        Verdict::Reproduced => {
            error_of(paste).filter(|failure| failure.is_aside).map(|_| only_a_warning(lang))
        }
        Verdict::FailsDifferently => Some(fact_is_wrong(lang)),
        Verdict::NotReproduced => Some(succeeds_here(lang)),
        Verdict::OutsideTheModel => Some(cannot_simulate(lang)),
        Verdict::NoError => None,
        Verdict::NothingToRun => (!is_open).then(|| add_statement(lang)),
    };
    first.into_iter().chain(is_open.then(|| look_in_log(lang))).collect()
}

pub fn likeness(lang: Lang, likeness: Likeness) -> &'static str {
    match likeness {
        Likeness::Succeeds => succeeds(lang),
        Likeness::Fails => fails(lang),
        Likeness::SameCause => same_cause(lang),
        Likeness::SameWords => same_words(lang),
    }
}
