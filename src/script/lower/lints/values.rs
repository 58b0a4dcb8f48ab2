//! Values that a field cannot hold.

use super::{arguments::fails_unless, is_number, sure};
use crate::{
    expr::{Expr, Op, Ty},
    pack::{Domain, Entity, FieldId, KindId, Storage, Type, Value},
    script::lower::{
        Lowerer,
        inspect::{Claim, Spot, UNKNOWN},
    },
};

impl<'a> Lowerer<'a> {
    /// Checks `holder[key] = value`, given the spots of the key and of the value.
    pub fn check_assignment(
        &mut self,
        holder: &Expr,
        key: &Expr,
        value: &Expr,
        [key_spot, spot]: [&Spot<'a>; 2],
    ) {
        let (schema, name) = (&self.sandbox.schema, key.constant().and_then(Value::as_text));
        let (Ty::Entity(Some(kind)), Some(name)) = (&holder.ty, name) else { return };
        let kind = &schema[*kind];
        if kind.rows.is_some() {
            let error =
                || format!("the catalogue `{}` cannot be changed while the game runs", kind.name);
            self.judge(key_spot, fails_unless(false, error));
        } else if let Some(field) = kind.names.get(name) {
            self.check_field(*field, value, [key_spot, spot]);
        }
    }

    fn check_field(&mut self, field: FieldId, value: &Expr, [key_spot, spot]: [&Spot<'a>; 2]) {
        let schema = &self.sandbox.schema;
        let (info, kind) = (&schema[field], &schema[schema[field].kind].name);
        let error = || format!("`{}` of `{kind}` is worked out, and cannot be set", info.name);
        self.judge(key_spot, fails_unless(info.is_writable(), error));
        match info.storage {
            Storage::Owned(kind) => {
                self.items(value).iter().for_each(|item| self.check_fields(kind, item, spot));
            }
            _ if info.is_writable() => self.check_value(&info.name, &info.domain, value, spot),
            _ => {}
        }
    }

    /// The items of an array, if it is written out.
    pub(super) fn items(&self, list: &Expr) -> Vec<Expr> {
        match &list.op {
            Op::List(items) => items.clone(),
            Op::Const(Value::List(items)) => {
                items.iter().map(|it| self.constant(it.clone())).collect()
            }
            _ => Vec::new(),
        }
    }

    /// Checks the map that a new entity, order or rule is made from.
    pub(super) fn check_fields(&mut self, kind: KindId, map: &Expr, spot: &Spot<'a>) {
        let Ty::Map(known) = map.ty.present() else { return };
        for (name, ty) in known.iter().filter(|(name, _)| &**name != "id") {
            let key_spot = spot.naming(Some(name));
            let value = self.entry(map, name).unwrap_or(Expr { ty: ty.clone(), ..UNKNOWN });
            if let Some(field) = self.field_named(kind, name, &key_spot) {
                self.check_field(field, &value, [&key_spot, &key_spot]);
            }
        }
    }

    pub(super) fn check_value(
        &mut self,
        name: &str,
        domain: &Domain,
        value: &Expr,
        spot: &Spot<'a>,
    ) {
        let schema = &self.sandbox.schema;
        if let Type::List(item) = &domain.ty
            && matches!(value.ty, Ty::List(_))
        {
            let domain = Domain::from((**item).clone());
            return self
                .items(value)
                .iter()
                .for_each(|it| self.check_value(name, &domain, it, spot));
        }
        let verdict = match (value.constant(), sure(value)) {
            (Some(Value::Text(_) | Value::Int(_)), _) if let Some(kind) = domain.ty.target() => {
                return self.check_row(kind, value, spot);
            }
            (Some(Value::None | Value::Entity(_) | Value::Object(_)) | None, Some(ty)) => {
                fails_unless(may_hold(&domain.ty, &ty), || {
                    let wanted = match domain.ty.target().flatten() {
                        Some(kind) => self.noun(&Ty::Entity(Some(kind))),
                        None => domain.ty.noun().into(),
                    };
                    format!("`{name}` must be {wanted}, but this is {}", self.noun(&ty))
                })
            }
            (Some(constant), Some(_)) => {
                // The entities of a world are not known yet, so any stands in for them.
                let resolve = |_, _: &Value| Ok(Entity::new(schema.actions, 0, 0));
                domain.fit(name, constant, &resolve).map(drop).map_err(|it| (Claim::Fails, it))
            }
            (_, None) => Ok(()),
        };
        match value.constant().and_then(Value::as_text) {
            Some(text) => self.judge(&spot.naming(Some(text)), verdict),
            None => self.judge(spot, verdict),
        }
    }
}

fn may_hold(field: &Type, value: &Ty) -> bool {
    match (field, value) {
        (Type::Optional(inner), _) => may_hold(inner, value),
        (Type::Int | Type::Float, _) => is_number(value),
        (Type::Ref(Some(wanted)), Ty::Entity(Some(kind))) => wanted == kind,
        (Type::Any, _)
        | (Type::Bool, Ty::Bool)
        | (Type::Text | Type::Choice(_), Ty::Text)
        | (Type::Ref(_), Ty::Entity(_) | Ty::Text | Ty::Int | Ty::Float)
        | (Type::List(_), Ty::List(_) | Ty::Collection(_))
        | (Type::Map, Ty::Map(_)) => true,
        _ => false,
    }
}
