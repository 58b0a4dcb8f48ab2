//! The rows of the `outcomes` catalogue: what a pack measures of a run.

use super::{Compiler, Program, assemble::Variables, entry::Entry, lower::Given};
use crate::{
    expr::Arguments,
    host::Host,
    pack::{
        At, Entity, KindId, Measure, Over, Packs, Result, Row, RowInfo, Text, Value, Work, bail,
    },
};

pub(crate) struct Outcome {
    pub key: Text,
    pub description: Text,
    pub measure: Measure,
    pub over: Over,
    /// The kind for each of which the script runs.
    pub each: Option<KindId>,
    pub(super) entry: Entry,
}

impl Outcome {
    pub(super) fn all(packs: &Packs, compiler: &mut Compiler) -> Result<Vec<Self>> {
        let kind = &packs.schema[packs.schema.kind_named("outcomes")?];
        let rows = packs.catalogues["outcomes"].rows.values();
        let rows = rows.zip(kind.rows.iter().flat_map(|rows| &rows.rows));
        let outcomes = rows.filter_map(|(row, info)| {
            let outcome = Self::new(packs, compiler, row, info);
            compiler.tolerate(outcome).transpose()
        });
        outcomes.collect()
    }

    fn new(packs: &Packs, compiler: &mut Compiler, row: &Row, info: &RowInfo) -> Result<Self> {
        let Some(script) = &info.script else {
            bail!(row.span => "the outcome `{}` needs a `script`", row.key)
        };
        let each = row.get("each").map(|node| packs.schema.kind_named(node.text()?).at(&node.span));
        let each = each.transpose()?;
        let measure =
            row.get("measure").map_or(Ok(Measure::End), |node| node.choice(&Measure::ALL))?;
        let over = row.get("over").map_or(Ok(Over::Increments), |node| node.choice(&Over::ALL))?;
        let mut steps = packs.schedule.steps.iter();
        let travels = steps.any(|step| matches!(step.work, Work::CarryOut) && step.each == each);
        match row.get("over") {
            Some(node) if measure != Measure::Sum => {
                bail!(node.span => "`over` is only for an outcome with `measure: \"sum\"`")
            }
            Some(node) if matches!(over, Over::Distance | Over::Idle) && !travels => {
                bail!(node.span => "this needs `each` to name a kind whose orders a step carries out")
            }
            _ => {}
        }
        let variables = Variables { subject: each, detail: None, writes: false };
        let params = Given::Constant(info.params.values.clone().into());
        Ok(Self {
            key: row.key.clone(),
            description: row.get("description").map_or(Ok(&*row.key), |node| node.text())?.into(),
            measure,
            over,
            each,
            entry: variables.entry(compiler, &packs.schema, script, params)?,
        })
    }
}

impl Program {
    /// What an outcome's script gives now. `true` counts as 1.
    pub fn measure(&self, host: &Host, outcome: &Outcome, subject: Option<Entity>) -> Result<f64> {
        let args = Arguments { subject: subject.map_or(0, Entity::bits), detail: 0, values: &[] };
        match host.read_exactly(|| outcome.entry.ask(&self.sandbox, host, &args))? {
            Value::Bool(flag) => Ok(f64::from(flag)),
            value => value.as_float().filter(|number| number.is_finite()).ok_or_else(|| {
                outcome.entry.wrong_result("a finite number, `true` or `false`", &value)
            }),
        }
    }
}
