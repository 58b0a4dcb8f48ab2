//! Lays the packs' files over each other in order, and then each `--set`.

use std::sync::Arc;

use indexmap::IndexMap;

use super::{
    At, Catalogue, Change, Context, Error, Lineage, Pack, Result, STRUCTURAL, Shape, Source, Text,
    assignment::Assignment, conflicts::Conflicts, gather, merge::Tally, parse,
};

type Files = Vec<(Text, Arc<Source>)>;

pub(super) struct Layers {
    pub catalogues: IndexMap<Text, Catalogue>,
    pub scripts: IndexMap<Text, Vec<Arc<Source>>>,
    /// Each file but the manifests and the schema's, after the name of its catalogue.
    pub files: Files,
    pub warnings: Vec<Error>,
}

impl Layers {
    pub fn merge(packs: &[Pack], sets: &[String]) -> Result<Self> {
        let mut scripts = IndexMap::<Text, Vec<_>>::new();
        let mut files = Files::new();
        for pack in packs {
            files.extend(pack.read_all("catalogues/", ".ron")?);
            for (path, source) in pack.read_all("rules/", ".rhai")? {
                scripts.entry(path).or_default().push(source);
            }
        }
        let mut take =
            |wanted| Files::from_iter(files.extract_if(.., |(name, _)| &**name == wanted));
        let (manifests, schema_files) = (take("pack"), take("schema"));
        let sets = sets.iter().map(|set| Assignment::parse(set)).collect::<Result<Vec<_>>>()?;
        let (schema_sets, sets): (Vec<_>, Vec<_>) =
            sets.iter().partition(|set| set.catalogue.text().trim() == "schema");

        // The schema comes first, since it has the present names and the defaults of the columns.
        let (lineage, tally) = (&Lineage::of(packs), &Tally::default());
        let mut schema = Catalogue::default();
        let context = Context { shape: Shape::Kinds, columns: None, lineage, tally };
        schema_files.iter().try_for_each(|(_, source)| schema.merge(&parse(source)?, context))?;
        schema_sets.iter().try_for_each(|set| set.apply(&mut schema, context))?;
        let present = |name: &str| schema.named(name).map_or(name.into(), |kind| kind.key.clone());
        let context = |name: &str| Context {
            shape: Shape::of(name),
            columns: schema.columns(name),
            lineage,
            tally,
        };

        let mut catalogues: IndexMap<Text, Catalogue> =
            STRUCTURAL.map(|name| (name.into(), Catalogue::default())).into();
        gather(files.iter_mut().map(|(name, source)| {
            *name = present(name);
            catalogues.entry(name.clone()).or_default().merge(&parse(source)?, context(name))
        }))?;
        for set in sets {
            let name = present(set.catalogue.text().trim());
            let unknown = Error::new(format!("there is no catalogue `{name}`"))
                .suggest(&name, catalogues.keys());
            set.apply(
                catalogues.get_mut(&name).ok_or(unknown).at(&set.catalogue)?,
                context(&name),
            )?;
        }
        catalogues["schema"] = schema;

        let mut conflicts = Conflicts { lineage, warnings: Vec::new() };
        let manifests =
            manifests.iter().map(|(_, source)| parse(source)).collect::<Result<Vec<_>>>()?;
        for key in ["step", "run_for"] {
            let given = manifests.iter().filter_map(|manifest| manifest.get(key));
            let changes = Vec::from_iter(given.map(|node| Change::new(&node.span, (), true)));
            conflicts.among(&changes, || format!("set `{key}`"));
        }
        for (name, catalogue) in &catalogues {
            conflicts.in_catalogue(name, catalogue, Shape::of(name));
        }
        scripts.iter().for_each(|(path, layers)| conflicts.in_script(path, layers));
        Ok(Self { catalogues, scripts, files, warnings: conflicts.warnings })
    }
}
