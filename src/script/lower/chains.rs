//! Chains of properties, indexes and methods, read or assigned to.

use rhai::{ASTFlags, Expr as Rhai, Position};

use super::{
    Argument, Call, Lowerer, NODE_COST, Spot, builtins, calls::has_closure, statements::assigns,
};
use crate::{
    expr::{Expr, Op, Reads, Ty},
    pack::{Field, FieldId, KindId, Result, Storage, Text, Value},
};

/// One link of a chain, with its arguments already worked out.
struct Link<'a> {
    step: Step<'a>,
    /// Whether it follows `?.`, and so ends the chain if there is nothing to follow it from.
    optional: bool,
    at: Position,
    /// The start of the chain, and the link itself.
    written: [&'a Rhai; 2],
}

impl<'a> Link<'a> {
    fn spot(&self) -> Spot<'a> {
        match self.step {
            Step::Index(_) => Spot::whole(self.written[1]),
            _ => Spot::token(self.at),
        }
    }
}

enum Step<'a> {
    Property(&'a str),
    Index(Expr),
    Method(Call<'a>, Vec<Argument<'a>>),
}

/// The operator of an assignment such as `+=`, and the value on its right, also as written.
type Assigned<'a> = (Option<&'a str>, Expr, &'a Rhai);

impl<'a> Lowerer<'a> {
    /// Rhai works out an assignment's value, then every argument in the chain, and then walks it.
    pub(super) fn chain(
        &mut self,
        chain: &'a Rhai,
        assigned: Option<Assigned<'a>>,
    ) -> Result<Expr> {
        let (Rhai::Dot(parts, ..) | Rhai::Index(parts, ..)) = chain else {
            return self.refuse("this assignment", chain.position());
        };
        if assigns(chain) {
            self.refuse("an assignment within a chain", chain.position())?;
        }
        let mut before = Vec::new();
        let assigned =
            assigned.map(|(operator, value, rhs)| (operator, self.pinned(value, &mut before), rhs));
        let (mut links, first) = (Vec::new(), &parts.lhs);
        let mut parent = chain;
        while let Rhai::Dot(parts, flags, _) | Rhai::Index(parts, flags, _) = parent {
            let (link, rest) = match &parts.rhs {
                rest @ (Rhai::Dot(next, ..) | Rhai::Index(next, ..))
                    if !flags.contains(ASTFlags::BREAK) =>
                {
                    (&next.lhs, Some(rest))
                }
                last => (last, None),
            };
            self.count(link.position())?;
            self.cost += NODE_COST;
            let step = match (parent, link) {
                (Rhai::Dot(..), Rhai::Property(property, _)) => Step::Property(&property.2),
                (Rhai::Dot(..), Rhai::MethodCall(call, at))
                    if rest.is_none()
                        && !flags.contains(ASTFlags::NEGATED)
                        && self.only_reads(first, &links)
                        && !has_closure(&call.args) =>
                {
                    let args = self.in_place(&call.args, links.is_empty(), &mut before)?;
                    Step::Method(Call::of(call, *at), args)
                }
                (Rhai::Dot(..), Rhai::MethodCall(call, at)) => {
                    Step::Method(Call::of(call, *at), self.arguments(&call.args, &mut before)?)
                }
                (Rhai::Index(..), index) => {
                    let index = self.expr(index)?;
                    Step::Index(self.pinned(index, &mut before))
                }
                _ => return self.refuse("this chain", link.position()),
            };
            links.push(Link {
                step,
                optional: flags.contains(ASTFlags::NEGATED),
                at: link.position(),
                written: [first, link],
            });
            let Some(rest) = rest else { break };
            parent = rest;
        }
        if let Some(Link { step: Step::Method(call, _), .. }) = links.first() {
            self.note_truncation(call.name, first);
        }
        let root = self.expr(first)?;
        links.reverse();
        let result = match assigned {
            Some(assigned) if self.is_checking() => self.checked_assign(root, links, assigned)?,
            Some(assigned) => self.assign(root, links, assigned)?,
            None => self.follow(root, links)?,
        };
        Ok(Expr::block(before, result))
    }

    /// Whether the start of a chain is sure to be followed to its end, and changes nothing.
    fn only_reads(&self, first: &Rhai, links: &[Link]) -> bool {
        let is_plain = |link: &Link| !link.optional && matches!(link.step, Step::Property(_));
        !self.is_checking() && matches!(first, Rhai::Variable(..)) && links.iter().all(is_plain)
    }

    /// The arguments of a method that follows such a start. They can come after it if it is just
    /// a variable, or if they only read columns.
    fn in_place(
        &mut self,
        args: &'a [Rhai],
        follows_variable: bool,
        before: &mut Vec<Expr>,
    ) -> Result<Vec<Argument<'a>>> {
        let (args, schema) = (self.exprs(args)?, &self.sandbox.schema);
        let is_simple = |arg: &Expr| match &arg.op {
            Op::Field(holder, field) => {
                let Field { storage, default_from, .. } = &schema[*field];
                matches!((&holder.op, storage, default_from), (Op::Local(_), Storage::Column, None))
            }
            op => matches!(op, Op::Const(_) | Op::Local(_)),
        };
        let stay = follows_variable || args.iter().all(is_simple);
        let argument = |arg| Argument::Value(if stay { arg } else { self.pinned(arg, before) });
        Ok(args.into_iter().map(argument).collect())
    }

    /// `links` has the next one last.
    fn follow(&mut self, holder: Expr, mut links: Vec<Link<'a>>) -> Result<Expr> {
        let Some(link) = links.pop() else { return Ok(holder) };
        // A test of `?.kind` guards what follows as well as one of `.kind` does.
        let is_guard = self.is_checking()
            && matches!((&link.step, &holder.ty), (Step::Property("kind"), Ty::Entity(_)));
        let (optional, [first, last]) = (link.optional && !is_guard, link.written);
        let take = |lowerer: &mut Self, holder| {
            let value = lowerer.step_from(holder, link)?;
            lowerer.note_type(first, last, &value.ty);
            lowerer.follow(value, links)
        };
        if optional && holder.ty.may_be_nothing() {
            self.unless_nothing(holder, Expr::UNIT, take)
        } else {
            take(self, holder)
        }
    }

    fn step_from(&mut self, holder: Expr, link: Link<'a>) -> Result<Expr> {
        let (at, spot) = (link.at, link.spot());
        let key = match link.step {
            Step::Method(call, args) => return self.method(call, holder, args),
            Step::Property(name @ ("len" | "is_empty"))
                if matches!(holder.ty.present(), Ty::Collection(_) | Ty::List(_) | Ty::Text) =>
            {
                return self.method(Call { name, at, written: &[] }, holder, Vec::new());
            }
            Step::Property(name) => self.constant(name.into()),
            Step::Index(index) => index,
        };
        match self.is_checking() && holder.ty != Ty::Never {
            true => Ok(self.checked_member(&holder, &key, &spot)),
            false => self.member(holder, key, at),
        }
    }

    /// Follows an assignment's chain as if it were read. It writes if there is an entity on the way.
    fn checked_assign(
        &mut self,
        mut holder: Expr,
        mut links: Vec<Link<'a>>,
        (operator, mut value, written): Assigned<'a>,
    ) -> Result<Expr> {
        self.lose_sight_of(&value);
        let mut writes = false;
        while let Some(link) = links.pop() {
            writes |= matches!(holder.ty, Ty::Entity(_));
            let (at, spot) = (link.at, link.spot());
            let key = match &link.step {
                Step::Property(name) if links.is_empty() => self.constant((*name).into()),
                Step::Index(index) if links.is_empty() => index.clone(),
                _ => {
                    holder = self.step_from(holder, link)?;
                    continue;
                }
            };
            if writes {
                self.check_write("this assignment", at);
            }
            if operator.is_some() || !matches!(holder.ty.present(), Ty::Map(_)) {
                let old = self.checked_member(&holder, &key, &spot);
                if let Some(operator) = operator {
                    value = self.operator(operator, old, value, at)?;
                }
            }
            self.check_assignment(&holder, &key, &value, [&spot, &Spot::whole(written)]);
        }
        Ok(Expr::UNIT)
    }

    fn member(&mut self, holder: Expr, key: Expr, at: Position) -> Result<Expr> {
        let schema = &self.sandbox.schema;
        let name = key.constant().and_then(Value::as_text);
        if let Some((map, name)) = holder.constant().and_then(Value::as_map).zip(name) {
            let open = self.open.iter().find(|(open, _)| &**open == name);
            if let Some((_, value)) = open.filter(|_| self.is_params(&holder)) {
                return Ok(value.clone());
            }
            return Ok(map.get(name).map_or(Expr::GIVE_UP, |value| self.constant(value.clone())));
        }
        let nothing = Reads::Fields(Vec::new());
        let (ty, reads) = match (holder.ty.present(), name) {
            (Ty::Never, _) => return Ok(Expr::block(vec![holder], Expr::GIVE_UP)),
            (Ty::Entity(Some(kind)), Some(name)) => {
                return match schema[kind].names.get(name) {
                    Some(field) => self.field(holder, kind, *field),
                    None => Ok(Expr::GIVE_UP),
                };
            }
            (Ty::Entity(None), Some(name)) => {
                let fields: Vec<_> =
                    schema.kinds.iter().map(|kind| kind.names.get(name).copied()).collect();
                let type_of = |field: &FieldId| match &schema[*field] {
                    Field { default_from: Some(_), .. } => Ty::Any,
                    field => Ty::of_field(&field.domain.ty),
                };
                let ty =
                    fields.iter().flatten().fold(Ty::Never, |ty, field| ty.join(&type_of(field)));
                return Ok(Op::FieldByKind(Box::new(holder), fields).typed(ty));
            }
            (Ty::Map(known), Some(name)) => (
                known.iter().find(|(key, _)| &**key == name).map_or(Ty::Any, |(_, ty)| ty.clone()),
                nothing,
            ),
            (Ty::Map(_), None) => (Ty::Any, nothing),
            (Ty::List(item), None) => (*item, nothing),
            (Ty::Collection(kind), None) => (Ty::Entity(kind), nothing),
            (Ty::Entity(_) | Ty::Any, _) => (Ty::Any, Reads::Everything),
            _ => return self.refuse("this property or index", at),
        };
        Ok(Op::Builtin(builtins::member, reads, vec![holder, key]).typed(ty))
    }

    fn field(&mut self, holder: Expr, kind: KindId, field: FieldId) -> Result<Expr> {
        let info = &self.sandbox.schema[field];
        let stored = |holder, ty| Op::Field(Box::new(holder), field).typed(ty);
        if info.storage == Storage::KindName {
            let name = self.constant(self.sandbox.schema[kind].first_name.clone().into());
            return Ok(Expr::block(vec![Op::Alive(Box::new(holder)).typed(Ty::Unit)], name));
        }
        if let Some(fallback) = info.default_from {
            let mut before = Vec::new();
            let holder = self.pinned(holder, &mut before);
            let ty = Ty::of_field(&info.domain.ty)
                .present()
                .join(&self.field(holder.clone(), kind, fallback)?.ty);
            return Ok(Expr::block(before, stored(holder, ty)));
        }
        if !matches!(info.storage, Storage::Derived(_)) {
            return Ok(stored(holder, Ty::of_field(&info.domain.ty)));
        }
        // A derived field that cannot be inlined is still reached through the host.
        let mut before = Vec::new();
        let holder = self.pinned(holder, &mut before);
        let value = match self.derived(holder.clone(), field) {
            Some(value) => {
                // Reading it fails if there is no entity, even when the expression never looks.
                if self.writes
                    || !matches!(holder.op, Op::Local(local) if self.members.contains(&local))
                {
                    before.push(Op::Alive(Box::new(holder)).typed(Ty::Unit));
                }
                value
            }
            None => stored(holder, Ty::Any),
        };
        Ok(Expr::block(before, value))
    }

    fn derived(&mut self, holder: Expr, field: FieldId) -> Option<Expr> {
        let script = self
            .sandbox
            .derived
            .get(usize::from(field.0))?
            .as_ref()
            .filter(|_| !self.deriving.contains(&field))?;
        let outer = (
            std::mem::replace(&mut self.writes, false),
            std::mem::take(&mut self.levels),
            self.most_levels,
        );
        self.deriving.push(field);
        self.depth += 1;
        self.most_depth = self.most_depth.max(self.depth);
        let given: Vec<(Text, Expr)> =
            script.variables.iter().map(|name| (name.clone(), holder.clone())).collect();
        let value = self.body(&script.unit, given);
        self.depth -= 1;
        self.deriving.pop();
        (self.writes, self.levels, self.most_levels) = outer;
        value.ok()
    }

    /// The value that an assignment stores, which for `+=` and its like depends on the old one.
    fn combined(
        &mut self,
        holder: &Expr,
        key: &Expr,
        (operator, value, _): Assigned<'a>,
        at: Position,
    ) -> Result<Expr> {
        let Some(operator) = operator else { return Ok(value) };
        let old = self.member(holder.clone(), key.clone(), at)?;
        self.operator(operator, old, value, at)
    }

    /// After `a.b.c = 1` Rhai assigns `a.b` the value that it read, and so does this.
    fn assign(
        &mut self,
        holder: Expr,
        mut links: Vec<Link<'a>>,
        assigned: Assigned<'a>,
    ) -> Result<Expr> {
        let Some(Link { step, optional, at, .. }) = links.pop() else { return Ok(Expr::UNIT) };
        let key = match step {
            Step::Property(name) => self.constant(name.into()),
            Step::Index(index) => index,
            Step::Method(..) => return self.refuse("an assignment through a method", at),
        };
        let is_entity = matches!(holder.ty, Ty::Entity(_));
        if optional || !is_entity && (links.is_empty() || !matches!(holder.ty, Ty::Collection(_))) {
            return self
                .refuse("an assignment to anything but a variable or an entity's field", at);
        }
        if !self.writes {
            return Ok(Expr::GIVE_UP);
        }
        self.cost += 2 * NODE_COST;
        let mut before = Vec::new();
        let holder = self.pinned(holder, &mut before);
        let value = match links.is_empty() {
            false => {
                let inner = self.member(holder.clone(), key.clone(), at)?;
                let inner = self.pinned(inner, &mut before);
                match (&inner.ty, &links[..]) {
                    (Ty::Map(_), [Link { step: Step::Property(name), optional: false, .. }]) => {
                        let name = self.constant((*name).into());
                        let value = self.combined(&inner, &name, assigned, at)?;
                        Op::Builtin(
                            builtins::with_entry,
                            Reads::Fields(Vec::new()),
                            vec![inner, name, value],
                        )
                        .typed(Ty::Any)
                    }
                    _ => {
                        before.push(self.assign(inner.clone(), links, assigned)?);
                        inner
                    }
                }
            }
            true => self.combined(&holder, &key, assigned, at)?,
        };
        Ok(Expr::block(
            before,
            if is_entity {
                Op::Set(Box::new([holder, key, value])).typed(Ty::Unit)
            } else {
                Expr::UNIT
            },
        ))
    }
}
