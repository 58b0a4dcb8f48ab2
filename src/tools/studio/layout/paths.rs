//! Checks the `$paths` of a layout against the schema, since a wrong one would just show nothing.

use crate::{
    pack::{At, Error, KindId, Node, Result, Schema, Text, Type, Value, bail},
    tools::studio::scope::SELECTED,
};

/// What a path can start from.
#[derive(Clone, Copy)]
pub(super) struct Roots<'a> {
    pub schema: &'a Schema,
    pub subject: Option<KindId>,
    /// The names of what the player picks, whose types are known only then.
    pub picks: &'a [Text],
}

impl Roots<'_> {
    /// A path, or a value that stands for itself.
    pub fn read(self, node: &Node) -> Result<Value> {
        self.typed(node).map(|(value, _)| value)
    }

    /// The same, with the type of what it leads to.
    pub fn typed(self, node: &Node) -> Result<(Value, Type)> {
        let Some(path) = node.text().ok().and_then(|text| text.strip_prefix('$')) else {
            return Ok((node.value(), Type::Any));
        };
        let mut parts = path.split('.');
        let root = parts.next().unwrap_or_default();
        let is_named = |kind: &KindId| {
            root == SELECTED || self.schema.kind_named(root).is_ok_and(|named| named == *kind)
        };
        if let Some(kind) = self.subject.filter(is_named) {
            let ty = parts.try_fold(Type::Ref(Some(kind)), |ty, part| self.part(&ty, part));
            // A mod may rename the kind, and then the old name must still work.
            return Ok((format!("${SELECTED}{}", &path[root.len()..]).into(), ty.at(&node.span)?));
        }
        self.pick(root).at(&node.span).map(|()| (node.value(), Type::Any))
    }

    pub fn pick(self, name: &str) -> Result<()> {
        if self.picks.iter().any(|pick| &**pick == name) {
            return Ok(());
        }
        let own = self.subject.into_iter().flat_map(|kind| [&*self.schema[kind].name, SELECTED]);
        let known = own.chain(self.picks.iter().map(|pick| &**pick));
        Err(Error::new(format!("there is no `{name}` here")).suggest(name, known))
    }

    /// The type of a field, or of a list's item.
    pub fn part(self, ty: &Type, part: &str) -> Result<Type> {
        Ok(match ty {
            Type::Optional(inner) => self.part(inner, part)?,
            // A mod may remove a field that its base shows, and the rest of the window still works.
            Type::Ref(Some(kind)) if self.schema[*kind].removed.contains(&part.into()) => Type::Any,
            Type::Ref(Some(kind)) => self.schema[self.schema[*kind].field(part)?].domain.ty.clone(),
            Type::List(item) if part.parse::<usize>().is_ok() => Type::clone(item),
            Type::Ref(None) | Type::Map | Type::Any => Type::Any,
            _ => bail!("{} has no `{part}`", ty.noun()),
        })
    }
}
