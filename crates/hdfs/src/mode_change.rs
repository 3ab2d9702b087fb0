//! Modes as `chmod` takes them, and umasks, which share their grammar.

use crate::{Conf, ErrorKind, FsError, FsResult, HadoopTraits, HadoopVersion, Mode, Reading, settings};

/// The bit that stands for `X`.
const EXECUTE_IF_ANY: u16 = 8;

/// One class's operator and bits. Hadoop keeps only the last clause that names a class.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Clause(char, u16);

impl Clause {
    fn apply(self, existing: u16, may_execute: bool) -> u16 {
        let conditional = self.1 & EXECUTE_IF_ANY != 0;
        let bits = self.1 & 7 | u16::from(conditional);
        let result = match self.0 {
            '+' => existing | bits,
            '-' => existing & !bits,
            _ => bits,
        };
        if conditional && !may_execute && existing & 1 == 0 { result & !1 } else { result }
    }
}

/// The clauses for the sticky bit, the owner, the group and others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct ModeChange([Clause; 4]);

impl ModeChange {
    const NOTHING: Self = Self([Clause('+', 0); 4]);

    pub(crate) fn parse(text: &str, traits: &HadoopTraits) -> Option<Self> {
        Self::symbolic(text, "rwxXt", true).or_else(|| {
            let digits = text.trim().strip_prefix('+').unwrap_or(text.trim());
            let mode = Mode::parse_octal(digits)?;
            let sets_sticky = digits.len() == 4 || traits.octal_chmod_clears_sticky;
            let sticky = Clause(if sets_sticky { '=' } else { '+' }, mode.is_sticky().into());
            let [owner, group, other] =
                [mode.owner(), mode.group(), mode.other()].map(|to| Clause('=', to.bits()));
            Some(Self([sticky, owner, group, other]))
        })
    }

    fn symbolic(text: &str, letters: &str, needs_letter: bool) -> Option<Self> {
        let mut change = Self::NOTHING;
        let mut rest =
            Some(text.trim_start()).filter(|rest| !rest.starts_with(|first: char| first.is_ascii_digit()))?;
        loop {
            let classes = take(&mut rest, "ugoa");
            let operator = take(&mut rest, "+=-").chars().last()?;
            let given = take(&mut rest, letters);
            let separator = take(&mut rest, ", \t\n\r");
            if needs_letter && given.is_empty() {
                return None;
            }
            let bits = [('r', 4), ('w', 2), ('x', 1), ('X', EXECUTE_IF_ANY)]
                .into_iter()
                .filter_map(|(letter, bit)| given.contains(letter).then_some(bit))
                .sum();
            let new = [('o', given.contains('t').into()), ('u', bits), ('g', bits), ('o', bits)];
            for (clause, (class, bits)) in change.0.iter_mut().zip(new) {
                if classes.contains(class) || !classes.contains(['u', 'g', 'o']) {
                    *clause = Clause(operator, bits);
                }
            }
            if rest.is_empty() || !separator.contains(',') {
                return rest.is_empty().then_some(change);
            }
        }
    }

    pub(crate) fn apply(self, mode: Mode, is_directory: bool) -> Mode {
        let may_execute = is_directory || mode.bits() & 0o111 != 0;
        let class = |clause: Clause, shift: u16| clause.apply(mode.bits() >> shift & 7, may_execute) << shift;
        let [sticky, owner, group, other] = self.0;
        Mode::new(class(sticky, 9) + class(owner, 6) + class(group, 3) + class(other, 0))
    }
}

fn take<'a>(rest: &mut &'a str, letters: &str) -> &'a str {
    let (taken, after) = rest.split_at(rest.find(|letter| !letters.contains(letter)).unwrap_or(rest.len()));
    *rest = after;
    taken
}

/// Three octal digits, or the bits that are allowed in symbolic form.
fn parse_umask(text: &str, traits: &HadoopTraits) -> Option<Mode> {
    match ModeChange::symbolic(text, "rwx", false) {
        Some(allowed) => Some(Mode::DIRECTORY.less_umask(allowed.apply(Mode::new(0), false))),
        None => {
            let (zeros, digits) = text.trim().split_at_checked(text.trim().len().checked_sub(3)?)?;
            let is_padding = |zero| zero == '0' && traits.umask_takes_leading_zeros;
            Mode::parse_octal(digits).filter(|_| zeros.chars().all(is_padding))
        }
    }
}

impl Conf {
    /// `FsPermission.getUMask`. The reading names whichever of the two keys decided.
    pub fn umask(&self, version: HadoopVersion) -> FsResult<Reading<Mode>> {
        let text = self.text(&settings::UMASK);
        if version.traits().reads_old_umask && self.lookup(settings::OLD_UMASK.key).is_some() {
            let old = self.int(&settings::OLD_UMASK)?;
            return Ok(old.with(Mode::new(old.value as u16 & 0o777)));
        }
        parse_umask(&text.value, version.traits()).map(|umask| text.with(umask)).ok_or_else(|| {
            let message = format!(
                "Unable to parse configuration {} with value {} as octal or symbolic umask.",
                text.key, text.value
            );
            FsError::new(ErrorKind::IllegalArgument, message)
        })
    }
}
