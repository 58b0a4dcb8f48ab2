//! Calls of functions that do not exist, or not for these arguments.

use crate::{
    expr::Ty,
    host::Sig,
    pack::Error,
    script::{
        lint::wrong_count,
        lower::{
            Argument, Call, Lowerer,
            inspect::{Claim, Natives, Spot},
        },
    },
};

impl<'a> Lowerer<'a> {
    pub(super) fn is_function(&self, name: &str) -> bool {
        self.sandbox.api.functions.iter().any(|function| function.name == name)
            || Natives::get().counts(name).next().is_some()
    }

    /// Checks a call that is neither lowered nor plainly one of the host's.
    pub fn check_function(&mut self, call: Call<'a>, args: &[Argument]) {
        let types: Vec<Ty> = args.iter().map(Argument::ty).collect();
        // A map's entry can be called as its method, and `call` takes any number of arguments.
        let may_be_entry = call.is_method(args.len()) && matches!(types[0].present(), Ty::Map(_));
        if !self.is_checking() || may_be_entry || call.name == "call" {
            return;
        }
        let host = self.sandbox.api.functions.iter().filter(|function| function.name == call.name);
        let takes_array = |function: &&crate::host::Function| {
            function.params.len() == types.len()
                && match (function.params.first(), types.first().map(Ty::present)) {
                    (Some((_, Sig::Collection)), Some(Ty::List(_) | Ty::Any | Ty::Never)) => true,
                    (Some((_, Sig::Any | Sig::List | Sig::Map)), _) => true,
                    (_, first) => matches!(first, Some(Ty::Any | Ty::Never)),
                }
        };
        let spot = Spot::token(call.at);
        if host.clone().any(|function| takes_array(&function))
            || Natives::get().may_take(call.name, &types)
        {
            return self.judge(&spot, Ok(()));
        }

        let own = self.scopes.iter().flat_map(|scope| scope.tree.ast.iter_fn_def());
        let own = own.filter(|function| function.name == call.name).map(|it| it.params.len());
        let mut counts: Vec<_> = own.chain(host.clone().map(|it| it.params.len())).collect();
        // Rhai's `log` and `get` are of no help to someone who meant the host's.
        let is_host = matches!(types.first(), Some(Ty::Entity(_) | Ty::Collection(_)));
        if counts.is_empty() || !is_host {
            counts.extend(Natives::get().counts(call.name));
        }
        let mut same_count = host.filter(|function| function.params.len() == types.len());
        let finding = match same_count.next() {
            _ if counts.is_empty() => self.no_function(call, &types),
            Some(function) if self.check_arguments(function, call, args) => return,
            _ if !counts.contains(&types.len()) => {
                let error = wrong_count(call.name, counts, types.len());
                match call.is_method(args.len()) {
                    true => (Claim::Fails, error.help("what stands before the dot is the first")),
                    false => (Claim::Fails, error),
                }
            }
            _ => {
                let nouns: Vec<_> = types.iter().map(|ty| self.noun(ty)).collect();
                let error =
                    Error::new(format!("`{}` cannot take {}", call.name, nouns.join(" and ")));
                match types[0] {
                    Ty::Collection(_) => (Claim::Fails, error.help("call `to_array()` first")),
                    Ty::Int => (Claim::Fails, error.help("call `to_float()` first")),
                    _ => (Claim::Fails, error),
                }
            }
        };
        self.judge(&spot, Err(finding));
    }

    fn no_function(&self, call: Call, types: &[Ty]) -> (Claim, Error) {
        let (name, sandbox) = (call.name, self.sandbox);
        let error = Error::new(format!("there is no function `{name}`"));
        let libraries = sandbox.libraries.iter().filter(|(library, _)| !library.ends_with('_'));
        let library = libraries.filter(|(_, tree)| tree.function(name, types.len()).is_some());
        let error = match (types, library.map(|(library, _)| library).min()) {
            ([Ty::Entity(Some(kind))], _) if sandbox.schema[*kind].names.contains_key(name) => {
                error.help("it is a field, and takes no brackets")
            }
            (_, Some(library)) => error.help(format!("did you mean `{library}::{name}`?")),
            _ => {
                let own = self.scopes.last().into_iter().flat_map(|it| it.tree.ast.iter_fn_def());
                let host = sandbox.api.functions.iter().filter(|it| it.params.len() == types.len());
                let host = host.map(|function| function.name);
                let known = own.map(|function| function.name.as_str()).chain(host);
                match error.clone().suggest(name, known) {
                    near if near.is_near_miss() => near,
                    _ => {
                        let host = sandbox.api.functions.iter().map(|function| function.name);
                        error.suggest(name, host.chain(Natives::get().names()))
                    }
                }
            }
        };
        // What is not known may be a map with a closure in it.
        let may_be_map = call.is_method(types.len()) && types[0] == Ty::Any;
        (if may_be_map { Claim::Doubtful } else { Claim::Misspelt }, error)
    }
}
