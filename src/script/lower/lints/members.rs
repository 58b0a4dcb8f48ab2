//! Fields, params and keys that are not there.

use super::sure;
use crate::{
    expr::{Expr, Op, Ty},
    pack::{Error, FieldId, KindId, Value},
    script::lower::{
        Lowerer, Referent,
        inspect::{Claim, Natives, Spot, UNKNOWN},
    },
};

impl<'a> Lowerer<'a> {
    /// What `holder.name` or `holder[key]` gives.
    pub fn checked_member(&mut self, holder: &Expr, key: &Expr, spot: &Spot<'a>) -> Expr {
        let Some(name) = key.constant().and_then(Value::as_text) else {
            return self.item(holder, key, spot);
        };
        let spot = &spot.naming(Some(name));
        let verdict = match holder.ty.present() {
            Ty::Entity(Some(kind)) => {
                return self
                    .field_named(kind, name, spot)
                    .map_or(UNKNOWN, |field| self.read(field));
            }
            Ty::Entity(None) => return self.field_of_any_kind(name, spot),
            Ty::Map(known) => match (self.entry(holder, name), &holder.op) {
                (Some(value), _) => {
                    self.judge(spot, Ok(()));
                    self.note_param(holder, name, spot);
                    return value;
                }
                (None, Op::Const(_) | Op::Map(_)) => {
                    let error = match self.notes.as_ref().filter(|_| self.is_params(holder)) {
                        Some(notes) => format!("`{}` has no param `{name}`", notes.user.key),
                        None => format!("this map has no key `{name}`"),
                    };
                    Err(Error::new(error).suggest(name, known.iter().map(|(key, _)| key)))
                }
                (None, _) => {
                    self.notes.iter_mut().for_each(|notes| notes.reads_key(name));
                    let ty = known.iter().find(|(key, _)| &**key == name);
                    return ty.map_or(UNKNOWN, |(_, ty)| Expr { ty: ty.clone(), ..UNKNOWN });
                }
            },
            Ty::Any | Ty::Never => {
                self.notes.iter_mut().for_each(|notes| notes.reads_key(name));
                Ok(())
            }
            ty if Natives::get().may_take(&format!("get${name}"), std::slice::from_ref(&ty)) => {
                Ok(())
            }
            ty => Err(self.no_property(&ty, name)),
        };
        self.judge(spot, verdict.map_err(|error| (Claim::Fails, error)));
        UNKNOWN
    }

    fn no_property(&self, ty: &Ty, name: &str) -> Error {
        let error = Error::new(format!("{} has no field `{name}`", self.noun(ty)));
        match ty {
            _ if self.is_function(name) => {
                error.help(format!("it is a function: write `{name}()`"))
            }
            Ty::Collection(Some(kind)) if self.sandbox.schema[*kind].names.contains_key(name) => {
                error.help("each of its members has: use `sum`, `some`, `first` or a `for` loop")
            }
            Ty::Collection(_) | Ty::List(_) | Ty::Text => error.suggest(name, ["len", "is_empty"]),
            _ => error,
        }
    }

    /// `holder[key]`, where the key is not a known text.
    fn item(&mut self, holder: &Expr, key: &Expr, spot: &Spot<'a>) -> Expr {
        self.lose_sight_of(holder);
        let (ty, wanted) = match holder.ty.present() {
            Ty::List(item) if *item != Ty::Never => (*item, Ty::Int),
            Ty::Collection(kind) => (Ty::Entity(kind), Ty::Int),
            Ty::Entity(_) | Ty::Map(_) => (Ty::Any, Ty::Text),
            _ => return UNKNOWN,
        };
        let verdict = sure(key).filter(|found| *found != wanted).map_or(Ok(()), |found| {
            let [holder, wanted, found] = [&holder.ty, &wanted, &found].map(|ty| self.noun(ty));
            let error = format!("an index of {holder} must be {wanted}, but this is {found}");
            Err((Claim::Fails, Error::new(error)))
        });
        self.judge(spot, verdict);
        Expr { ty, ..UNKNOWN }
    }

    /// The entry of a map that is written out, or of `params`.
    pub fn entry(&mut self, map: &Expr, key: &str) -> Option<Expr> {
        let value = match &map.op {
            Op::Map(entries) => {
                return entries.iter().find(|(name, _)| &**name == key).map(|(_, it)| it.clone());
            }
            _ => self.constant(map.constant()?.as_map()?.get(key)?.clone()),
        };
        let is_params = self.is_params(map);
        let Some(notes) = self.notes.as_mut().filter(|_| is_params) else { return Some(value) };
        notes.reading.names.push(key.into());
        let declared = notes.user.params.and_then(|params| params.domain(key));
        Some(match declared.map(|domain| Ty::given(key, &domain.ty)) {
            // A param with no value is there for each rule to fill in.
            Some(ty) if value.ty == Ty::Unit => Expr { ty, ..UNKNOWN },
            Some(ty @ Ty::Choice(_)) => Expr { ty, ..value },
            _ => value,
        })
    }

    fn note_param(&mut self, holder: &Expr, name: &str, spot: &Spot<'a>) {
        let Some(user) = self.notes.as_ref().map(|notes| notes.user) else { return };
        let (schema, is_params) = (&self.sandbox.schema, self.is_params(holder));
        self.note_name(spot, || {
            let catalogue = user.catalogue.map_or("schedule".into(), |it| schema[it].name.clone());
            is_params.then(|| Referent::Param {
                catalogue,
                row: user.key.into(),
                name: name.into(),
            })
        });
    }

    pub(super) fn field_named(
        &mut self,
        kind: KindId,
        name: &str,
        spot: &Spot<'a>,
    ) -> Option<FieldId> {
        let schema = &self.sandbox.schema;
        match schema[kind].field(name) {
            Ok(field) => {
                self.judge(spot, Ok(()));
                self.note_field(field, spot);
                return Some(field);
            }
            Err(error) if schema.kinds.iter().any(|kind| kind.names.contains_key(name)) => {
                self.judge(spot, Err((Claim::Fails, error)));
            }
            Err(error) => self.judge(spot, Err((Claim::Misspelt, error))),
        }
        None
    }

    fn note_field(&mut self, field: FieldId, spot: &Spot<'a>) {
        let schema = &self.sandbox.schema;
        let (kind, name) = (&schema[schema[field].kind].name, &schema[field].name);
        self.note_name(spot, || Some(Referent::Field { kind: kind.clone(), name: name.clone() }));
    }

    fn read(&mut self, field: FieldId) -> Expr {
        let Some(notes) = &mut self.notes else { return UNKNOWN };
        let value = notes.inspector.field(field);
        notes.row_reads +=
            usize::from(notes.user.catalogue.is_some_and(|it| value.ty == Ty::Entity(Some(it))));
        match value.op {
            Op::GiveUp => Op::Field(Box::new(UNKNOWN), field).typed(value.ty),
            _ => value,
        }
    }

    fn field_of_any_kind(&mut self, name: &str, spot: &Spot<'a>) -> Expr {
        let kinds = &self.sandbox.schema.kinds;
        let mut ty = Ty::Never;
        for field in kinds.iter().filter_map(|kind| kind.names.get(name)) {
            ty = ty.join(&self.read(*field).ty);
            self.note_field(*field, spot);
        }
        if ty == Ty::Never {
            let error = Error::new(format!("no kind has a field `{name}`"))
                .suggest(name, kinds.iter().flat_map(|kind| kind.names.keys()));
            self.judge(spot, Err((Claim::Misspelt, error)));
            return UNKNOWN;
        }
        self.judge(spot, Ok(()));
        Expr { ty, ..UNKNOWN }
    }
}
