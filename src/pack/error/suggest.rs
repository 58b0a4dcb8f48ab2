//! "Did you mean".

use indexmap::IndexSet;

use super::Error;

/// Comparing two names takes the product of their lengths, so longer ones get no suggestion.
const MAX_NAME: usize = 100;
/// The effort after which no more names are compared.
const MAX_EFFORT: usize = 256 << 20;
/// Up to so many choices are listed.
const FEW_CHOICES: usize = 12;

impl Error {
    /// Offers the known name nearest to `name`, or all of them if they are few.
    pub(crate) fn suggest(
        self,
        name: &str,
        known: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Self {
        if name.len() > MAX_NAME {
            return self;
        }
        let name = name.to_lowercase();
        let (mut few, mut nearest, mut effort) = (IndexSet::new(), None, 0);
        for known in known.into_iter().filter(|known| known.as_ref().len() <= MAX_NAME) {
            let known = known.as_ref();
            let distance = strsim::osa_distance(&name, &known.to_lowercase());
            if nearest
                .as_ref()
                .is_none_or(|(least, best): &(_, String)| (distance, known) < (*least, best))
            {
                nearest = Some((distance, known.into()));
            }
            if few.len() <= FEW_CHOICES {
                few.insert(known.to_string());
            }
            effort += 256 + 8 * name.len() * known.len();
            if effort > MAX_EFFORT {
                break;
            }
        }
        match nearest {
            Some((distance, nearest)) if distance <= name.len().div_ceil(3) => {
                self.help(format!("did you mean `{nearest}`?"))
            }
            Some(_) if few.len() <= FEW_CHOICES => {
                self.help(format!("the choices are `{}`", Vec::from_iter(few).join("`, `")))
            }
            _ => self,
        }
        .after_effort(effort)
    }

    /// Whether a name that it could not find is close to one that exists.
    pub(crate) fn is_near_miss(&self) -> bool {
        self.advice().is_some_and(|help| help.starts_with("did you mean"))
    }
}
