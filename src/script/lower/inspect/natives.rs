//! Rhai's own functions, and the types that each takes.

use std::{any::TypeId, sync::LazyLock};

use rustc_hash::FxHashMap;

use crate::{expr::Ty, script::sandbox};

/// What Rhai's evaluator does itself, and so does not list.
const BUILT_IN: [(&str, usize); 7] = [
    ("type_of", 1),
    ("Fn", 1),
    ("is_shared", 1),
    ("is_def_var", 1),
    ("is_def_fn", 2),
    ("is_def_fn", 3),
    ("contains", 2),
];

pub struct Natives(FxHashMap<String, Vec<Vec<TypeId>>>);

impl Natives {
    /// Listing them makes Rhai register every one, so it is done once, and only if need be.
    pub fn get() -> &'static Self {
        static NATIVES: LazyLock<Natives> = LazyLock::new(|| {
            let listed = sandbox::engine().collect_fn_metadata(
                None,
                |info| Some((info.metadata.name.to_string(), info.metadata.param_types.to_vec())),
                true,
            );
            let any = TypeId::of::<rhai::Dynamic>();
            let built_in = BUILT_IN.map(|(name, params)| (name.into(), vec![any; params]));
            let mut natives = FxHashMap::<_, Vec<_>>::default();
            for (name, params) in listed.into_iter().chain(built_in) {
                natives.entry(name).or_default().push(params);
            }
            Natives(natives)
        });
        &NATIVES
    }

    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.0.keys().map(String::as_str).filter(|name| rhai::is_valid_function_name(name))
    }

    /// How many arguments each function of a name takes.
    pub fn counts(&self, name: &str) -> impl Iterator<Item = usize> {
        self.0.get(name).into_iter().flatten().map(Vec::len)
    }

    pub fn may_take(&self, name: &str, args: &[Ty]) -> bool {
        let fits = |(param, arg): (&TypeId, &Ty)| {
            *param == TypeId::of::<rhai::Dynamic>() || type_id(arg).is_none_or(|id| id == *param)
        };
        let mut known = self.0.get(name).into_iter().flatten();
        known.any(|params| params.len() == args.len() && params.iter().zip(args).all(fits))
    }
}

fn type_id(ty: &Ty) -> Option<TypeId> {
    Some(match ty.present() {
        Ty::Bool => TypeId::of::<bool>(),
        Ty::Int => TypeId::of::<rhai::INT>(),
        Ty::Float => TypeId::of::<rhai::FLOAT>(),
        Ty::Text => TypeId::of::<rhai::ImmutableString>(),
        Ty::List(_) => TypeId::of::<rhai::Array>(),
        Ty::Map(_) => TypeId::of::<rhai::Map>(),
        Ty::Entity(_) => TypeId::of::<crate::pack::Entity>(),
        Ty::Collection(_) => TypeId::of::<crate::host::Collection>(),
        _ => return None,
    })
}
