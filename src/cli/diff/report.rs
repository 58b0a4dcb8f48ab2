//! A comparison as text.

use watchbill::{
    printable,
    tools::{Comparison, Decision, Variant},
};

use crate::{
    explain::report::queue,
    run::report::flips,
    text::{Clock, count, grouped, section},
};

pub fn with_seed(seed: Option<u64>) -> String {
    seed.map(|seed| format!(", seed {seed}")).unwrap_or_default()
}

pub fn describe(comparison: &Comparison, clock: Clock) -> String {
    let Comparison { outcomes, variants } = comparison;
    let mut text = String::from("First decision that differs from the base\n");
    for line in variants[1..].iter().flat_map(|variant| first_difference(variant, clock)) {
        text += &format!("  {}\n", printable(&line));
    }
    text += "\n";

    let seeds = variants[0].runs.len();
    let over_seeds = format!(", as the mean of {seeds} seeds [lowest to highest]");
    let title = format!("Outcomes{}", if seeds > 1 { &over_seeds } else { "" });
    let headings: Vec<_> = outcomes.values().map(|label| format!(">{label}")).collect();
    let headings: Vec<_> =
        ["variant"].into_iter().chain(headings.iter().map(String::as_str)).collect();
    let row = |variant: &Variant| {
        let cells = outcomes.keys().map(|key| cell(variant, &variants[0], key));
        [variant.name.clone()].into_iter().chain(cells).collect()
    };
    text += &match outcomes.is_empty() {
        true => "No loaded pack has an `outcomes.ron`.\n\n".into(),
        false => section(&title, &headings, variants.iter().map(row)),
    };

    for variant in variants {
        if let Some(run) = variant.runs.iter().find(|run| !run.flips.is_empty()) {
            let name = format!(", under {}{}", printable(&variant.name), with_seed(run.seed));
            text += &flips(&run.flips, &name, clock);
        }
    }
    text.trim_end().into()
}

fn first_difference(variant: &Variant, clock: Clock) -> Vec<String> {
    let differing =
        variant.runs.iter().filter_map(|run| Some((run.seed, run.first_difference.as_ref()?)));
    let Some((seed, first)) = differing.clone().min_by(|a, b| a.1.time.total_cmp(&b.1.time)) else {
        return vec![format!("{}: none", variant.name)];
    };
    let seeds = match variant.runs.len() {
        1 => String::new(),
        runs => {
            format!("{} ({} of {} differ)", with_seed(seed), differing.count(), count(runs, "seed"))
        }
    };
    let decided = |decision: &Option<Decision>| {
        let Some(Decision { step, order, when, queue: orders }) = decision else {
            return "no rule acted".into();
        };
        let when = when.as_ref().map(|when| format!(" when {when}")).unwrap_or_default();
        let orders = if orders.is_empty() { String::new() } else { format!(": {}", queue(orders)) };
        format!("{order}{when}, in {step}{orders}")
    };
    let time = format!("{} {}", clock.unit, clock.exact(first.time));
    vec![
        format!("{}: {time}, {} {}{seeds}", variant.name, first.kind, first.name),
        format!("  base:    {}", decided(&first.base)),
        format!("  variant: {}", decided(&first.variant)),
    ]
}

/// The mean over the seeds, how far that is from the base's, and the range if the seeds disagree.
fn cell(variant: &Variant, base: &Variant, key: &str) -> String {
    let values = |variant: &Variant| {
        variant.runs.iter().map(|run| run.outcome(key)).collect::<Option<Vec<_>>>()
    };
    let mean = |values: &[f64]| values.iter().sum::<f64>() / values.len() as f64;
    let Some(own) = values(variant) else { return "-".into() };
    let mut text = grouped(mean(&own));
    let change = values(base).map_or(0.0, |base| mean(&own) - mean(&base));
    if grouped(change) != "0" {
        text += &format!(" ({}{})", if change > 0.0 { "+" } else { "" }, grouped(change));
    }
    let [low, high] =
        [f64::min, f64::max].map(|pick| own.iter().copied().reduce(pick).map(grouped));
    match low.zip(high).filter(|(low, high)| low != high) {
        Some((low, high)) => format!("{text} [{low} to {high}]"),
        None => text,
    }
}
