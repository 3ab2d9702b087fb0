//! The functions that scripts choose partitions with. What versions of Hive disagree on is not evaluated.

use crate::DEFAULT_PARTITION;
use crate::conditions::comparison;
use crate::cursor::Cursor;
use crate::dates::{DAY, ISO_DATE, ISO_TIME, Moment};
use crate::error::Result;
use crate::{Comparison, Expected, Literal, Test, unknown_in};

const FUNCTIONS: &str = "date_add date_sub add_months last_day trunc to_date date_format datediff year month day \
    unix_timestamp to_unix_timestamp from_unixtime substr substring concat concat_ws regexp_replace replace lpad trim lower upper coalesce nvl length pmod";
const NOW: &str = "unix_timestamp ( )";
/// No condition on a partition has more parts, and this bounds the recursion.
const MAX_PARTS: usize = 64;
const MAX_TEXT_BYTES: usize = 1024;

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Term {
    Column,
    Constant(Literal),
    /// A function, an operator, or a cast by its type. `if` has a comparison or an `in` as its first argument.
    Call(&'static str, Vec<Term>),
}

type ColumnReader<'r, 'a> = &'r mut dyn FnMut(&mut Cursor<'a>) -> Result<()>;

pub(super) fn read<'a>(cursor: &mut Cursor<'a>, column: ColumnReader<'_, 'a>) -> Result<Term> {
    sum(cursor, column, &mut { MAX_PARTS })
}

fn sum<'a>(cursor: &mut Cursor<'a>, column: ColumnReader<'_, 'a>, parts_left: &mut usize) -> Result<Term> {
    let mut term = product(cursor, column, parts_left)?;
    while let Some(sign) = ["+", "-"].into_iter().find(|sign| cursor.eat(sign)) {
        term = Term::Call(sign, vec![term, product(cursor, column, parts_left)?]);
    }
    Ok(term)
}

fn product<'a>(
    cursor: &mut Cursor<'a>,
    column: ColumnReader<'_, 'a>,
    parts_left: &mut usize,
) -> Result<Term> {
    let mut term = operand(cursor, column, parts_left)?;
    while let Some(sign) = ["*", "%"].into_iter().find(|sign| cursor.eat(sign)) {
        term = Term::Call(sign, vec![term, operand(cursor, column, parts_left)?]);
    }
    Ok(term)
}

fn test<'a>(cursor: &mut Cursor<'a>, column: ColumnReader<'_, 'a>, parts_left: &mut usize) -> Result<Term> {
    let mut terms = vec![sum(cursor, column, parts_left)?];
    if cursor.eat("IN") {
        for mut item in cursor.bracket()?.split(",") {
            terms.push(sum(&mut item, column, parts_left)?);
            item.finish()?;
        }
        return Ok(Term::Call("in", terms));
    }
    let sign = comparison(cursor)?.symbol();
    terms.push(sum(cursor, column, parts_left)?);
    Ok(Term::Call(sign, terms))
}

/// Reads from the first `WHEN` to the `END`. `subject` is what stands between `CASE` and that.
fn cases<'a>(
    subject: Option<&Term>,
    cursor: &mut Cursor<'a>,
    column: ColumnReader<'_, 'a>,
    parts_left: &mut usize,
) -> Result<Term> {
    cursor.expect("WHEN")?;
    let test = match subject {
        Some(subject) => Term::Call("=", vec![subject.clone(), sum(cursor, column, parts_left)?]),
        None => test(cursor, column, parts_left)?,
    };
    cursor.expect("THEN")?;
    let then = sum(cursor, column, parts_left)?;
    if cursor.at("WHEN") {
        return Ok(Term::Call("if", vec![test, then, cases(subject, cursor, column, parts_left)?]));
    }
    cursor.expect("ELSE")?;
    let otherwise = sum(cursor, column, parts_left)?;
    cursor.expect("END").map(|()| Term::Call("if", vec![test, then, otherwise]))
}

fn operand<'a>(
    cursor: &mut Cursor<'a>,
    column: ColumnReader<'_, 'a>,
    parts_left: &mut usize,
) -> Result<Term> {
    let unknown = |cursor: &Cursor<'_>| cursor.unexpected(Expected::Value);
    *parts_left = parts_left.checked_sub(1).ok_or_else(|| unknown(cursor))?;
    let mut after = *cursor;
    // Other engines put a name in double quotes, where Hive has a text.
    let is_name = cursor.is_lenient()
        && cursor.context().is_none()
        && cursor.peek().is_some_and(|token| token.text.starts_with('"'));
    if is_name && column(&mut after).is_ok() {
        *cursor = after;
        return Ok(Term::Column);
    }
    if let Ok(literal) = after.literal() {
        *cursor = after;
        let is_template = cursor.context().is_some() && unknown_in(&literal.text).is_some();
        return if is_template { Err(unknown(cursor)) } else { Ok(Term::Constant(literal)) };
    }
    if let Some(clock) = ["current_date", "current_timestamp", NOW].into_iter().find(|it| cursor.eat(it)) {
        cursor.eat("( )");
        let now = cursor.context().and_then(|context| Moment::read(context.now?));
        let text = now.and_then(|now| now.written(if clock == "current_date" { ISO_DATE } else { ISO_TIME }));
        let now = Term::Constant(Literal { text: text.ok_or_else(|| unknown(cursor))?, quoted: true });
        return Ok(if clock == NOW { Term::Call("unix_timestamp", vec![now]) } else { now });
    }
    if cursor.eat("CASE") {
        let subject = (!cursor.at("WHEN")).then(|| column(cursor).map(|()| Term::Column)).transpose()?;
        return cases(subject.as_ref(), cursor, column, parts_left);
    }
    let is_call = cursor.tokens.get(1).is_some_and(|token| token.is("("));
    let function =
        FUNCTIONS.split_whitespace().chain(["cast", "if"]).find(|name| is_call && cursor.eat(name));
    if function.is_none() && !cursor.at("(") {
        return column(cursor).map(|()| Term::Column);
    }
    let mut inside = cursor.bracket()?;
    let first = if function == Some("if") { test } else { sum };
    let mut arguments = vec![first(&mut inside, column, parts_left)?];
    while inside.eat(",") {
        arguments.push(sum(&mut inside, column, parts_left)?);
    }
    let function = match function {
        Some("cast") if inside.eat("AS BIGINT") => Some("int"),
        Some("cast") => ["string", "int", "date"].into_iter().find(|it| inside.eat(&format!("AS {it}"))),
        other => other,
    };
    inside.finish()?;
    match function {
        Some(function) => Ok(Term::Call(function, arguments)),
        None => arguments.pop().filter(|_| arguments.is_empty()).ok_or_else(|| unknown(cursor)),
    }
}

enum Value {
    Text(String),
    Number(i64),
    /// What `unix_timestamp` gives. The number depends on the time zone, which `from_unixtime` takes out again.
    Instant(Moment),
}

impl Term {
    pub(super) fn tested(self, test: Test) -> Test {
        if self == Self::Column { test } else { Test::Of(self, Box::new(test)) }
    }

    /// For this value of the column. `None` if it is not known, or is NULL.
    pub(super) fn value(&self, column: Option<&str>) -> Option<Literal> {
        if let Self::Constant(literal) = self {
            return Some(literal.clone());
        }
        match self.evaluate(column)? {
            Value::Text(text) => Some(Literal { text, quoted: true }),
            Value::Number(number) => Some(Literal { text: number.to_string(), quoted: false }),
            Value::Instant(_) => None,
        }
    }

    fn holds(&self, column: Option<&str>) -> Option<bool> {
        let Self::Call(sign, terms) = self else { return None };
        let values = terms.iter().map(|it| it.value(column)).collect::<Option<Vec<_>>>()?;
        let (subject, others) = values.split_first().filter(|_| column != Some(DEFAULT_PARTITION))?;
        let is_text = subject.quoted;
        let mut others = others.iter().map(|it| Literal { quoted: it.quoted && is_text, ..it.clone() });
        let test = match Comparison::of(sign) {
            Some(comparison) => Test::Compare(comparison, others.next()?),
            None => Test::In(others.collect()),
        };
        test.accepts(&subject.text)
    }

    fn evaluate(&self, column: Option<&str>) -> Option<Value> {
        match self {
            Self::Column => column.map(|text| Value::Text(text.to_owned())),
            Self::Constant(Literal { text, quoted: true }) => Some(Value::Text(text.clone())),
            Self::Constant(Literal { text, .. }) => text.parse().ok().map(Value::Number),
            Self::Call("if", arguments) => {
                let [test, then, otherwise] = arguments.as_slice() else { return None };
                if test.holds(column)? { then } else { otherwise }.evaluate(column)
            }
            Self::Call(function, arguments) => {
                let values = arguments.iter().map(|it| it.evaluate(column)).collect::<Option<Vec<_>>>()?;
                let value = of_dates(function, &values).or_else(|| of_texts(function, &values))?;
                (!matches!(&value, Value::Text(text) if text.len() > MAX_TEXT_BYTES)).then_some(value)
            }
        }
    }
}

impl Value {
    fn text(&self) -> Option<String> {
        match self {
            Self::Text(text) => Some(text.clone()).filter(|text| text.len() <= MAX_TEXT_BYTES),
            Self::Number(number) => Some(number.to_string()),
            Self::Instant(_) => None,
        }
    }

    fn number(&self) -> Option<i64> {
        self.text()?.parse::<i32>().ok().map(i64::from)
    }
}

fn of_dates(function: &str, values: &[Value]) -> Option<Value> {
    use Value::{Instant, Number, Text};
    let date = |moment: Moment| moment.written(ISO_DATE).map(Text);
    match (function, values) {
        ("unix_timestamp" | "to_unix_timestamp", [Text(text)]) => Moment::parse(text, ISO_TIME).map(Instant),
        ("unix_timestamp" | "to_unix_timestamp", [text, Text(pattern)]) => {
            Moment::parse(&text.text()?, pattern).map(Instant)
        }
        ("from_unixtime", [Instant(moment)]) => moment.written(ISO_TIME).map(Text),
        ("from_unixtime", [Instant(moment), Text(pattern)]) => moment.written(pattern).map(Text),
        ("+", [Instant(moment), seconds]) => Some(Instant(moment.after(seconds.number()?))),
        ("-", [Instant(moment), seconds]) => Some(Instant(moment.after(-seconds.number()?))),
        (_, [Text(text), rest @ ..]) => {
            let moment = Moment::read(text)?;
            let (year, month, day) = moment.date();
            match (function, rest) {
                ("to_date" | "date", []) => date(moment),
                ("year", []) => Some(Number(year)),
                ("month", []) => Some(Number(month)),
                ("day", []) => Some(Number(day)),
                ("last_day", []) => date(Moment::of(year, month + 1, 0)),
                ("date_add", [days]) => date(moment.after(days.number()? * DAY)),
                ("date_sub", [days]) => date(moment.after(-days.number()? * DAY)),
                ("add_months", [months]) => date(moment.months_later(months.number()?)),
                ("datediff", [Text(other)]) => Some(Number(moment.days() - Moment::read(other)?.days())),
                ("date_format", [Text(pattern)]) => moment.written(pattern).map(Text),
                ("trunc", [Text(unit)]) => match unit.as_str() {
                    "MM" | "MON" | "MONTH" => date(Moment::of(year, month, 1)),
                    "YY" | "YYYY" | "YEAR" => date(Moment::of(year, 1, 1)),
                    _ => None,
                },
                _ => None,
            }
        }
        _ => None,
    }
}

fn of_texts(function: &str, values: &[Value]) -> Option<Value> {
    let texts = values.iter().map(Value::text).collect::<Option<Vec<_>>>()?;
    let number = |index: usize| values.get(index)?.number();
    Some(Value::Text(match (function, texts.as_slice()) {
        ("+", _) => return Some(Value::Number(number(0)? + number(1)?)),
        ("-", _) => return Some(Value::Number(number(0)? - number(1)?)),
        ("*", _) => return Some(Value::Number(number(0)? * number(1)?)),
        ("%", _) => return number(0)?.checked_rem(number(1)?).map(Value::Number),
        ("pmod", [_, _]) => return number(0)?.checked_rem_euclid(number(1)?).map(Value::Number),
        ("length", [text]) => return i64::try_from(text.chars().count()).ok().map(Value::Number),
        ("int", [_]) => return number(0).map(Value::Number),
        ("string", [text]) => text.clone(),
        ("coalesce" | "nvl", [text, ..]) if text != DEFAULT_PARTITION => text.clone(),
        ("trim", [text]) => text.trim_matches(' ').to_owned(),
        ("lower", [text]) => text.to_lowercase(),
        ("upper", [text]) if text.is_ascii() => text.to_ascii_uppercase(),
        ("concat", _) => texts.concat(),
        ("concat_ws", [separator, parts @ ..]) => parts.join(separator),
        ("substr" | "substring", [text, _]) => substring(text, number(1)?, i64::MAX),
        ("substr" | "substring", [text, _, _]) => substring(text, number(1)?, number(2)?),
        ("replace", [text, old, new]) if !old.is_empty() => text.replace(old, new),
        ("regexp_replace", [text, pattern, new]) => {
            let is_plain = |text: &str| !text.contains(|mark| "\\^$.|?*+()[]{}".contains(mark));
            let old = pattern.strip_prefix('\\').filter(|mark| *mark == "-").unwrap_or(pattern);
            (is_plain(old) && !old.is_empty() && !new.contains(['$', '\\']))
                .then(|| text.replace(old, new))?
        }
        ("lpad", [text, _, filling]) if !filling.is_empty() => {
            let width = usize::try_from(number(1)?).ok().filter(|width| *width <= MAX_TEXT_BYTES)?;
            let filling = filling.chars().cycle().take(width.saturating_sub(text.chars().count()));
            filling.chain(text.chars()).take(width).collect()
        }
        _ => return None,
    }))
}

/// Both 0 and 1 are the first letter, and a negative start counts from the end.
fn substring(text: &str, start: i64, length: i64) -> String {
    let (letters, offset) =
        (text.chars().count(), usize::try_from(start.unsigned_abs()).unwrap_or(usize::MAX));
    let skipped =
        if start < 0 { letters.checked_sub(offset).unwrap_or(letters) } else { offset.saturating_sub(1) };
    text.chars().skip(skipped).take(usize::try_from(length.max(0)).unwrap_or(usize::MAX)).collect()
}
