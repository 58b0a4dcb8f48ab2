//! What `check` finds, and what it leaves alone.

mod analysis;
mod calls;
mod catalogues;
mod command;
mod comparisons;
mod guards;
mod members;
mod results;
mod rules;
mod values;
mod warnings;

use watchbill::{Error, Loader, tools};

use crate::support::{Folder, built_in};

/// A mod of `aurora`, in which a line `//- path` starts each file. `//- condition`, `//- order`
/// and the like start the script of a row `trial`, which is added unless its catalogue is given.
fn folder(input: &str) -> Folder {
    let folder = Folder::with_mod(&[]);
    for file in input.split("//- ").skip(1) {
        let (path, text) = file.split_once('\n').unwrap();
        if path.contains('.') {
            folder.write(path, text);
            continue;
        }
        folder.write(&format!("rules/{path}s/trial.rhai"), text);
        let catalogue = format!("catalogues/{path}s.ron");
        if !input.contains(&catalogue) {
            folder.write(&catalogue, format!(r#"{{"trial": (script: "{path}s/trial")}}"#));
        }
    }
    folder
}

fn report(folder: &Folder) -> tools::Report {
    let world = Some(folder.path("world.ron")).filter(|path| path.exists());
    tools::check(Loader::new().pack(folder.path("")).load(), world.as_deref()).unwrap()
}

/// `expected` has a line for each finding: its level, `[the underlined text]`, its message, and any
/// help after ` = `. Loading must refuse the pack with the first error, and otherwise accept it.
#[track_caller]
fn check(input: &str, expected: &str) {
    let folder = folder(input);
    let report = report(&folder);
    let line = |level: &str, finding: &Error| {
        let help = finding.advice().map_or(String::new(), |help| format!(" = {help}"));
        format!("{level} [{}] {}{help}", finding.span().unwrap().text(), finding.message())
    };
    let errors = report.errors.iter().map(|error| line("error", error));
    let found: Vec<_> =
        errors.chain(report.warnings.iter().map(|it| line("warning", it))).collect();
    let expected: Vec<_> = expected.lines().map(str::trim).filter(|it| !it.is_empty()).collect();
    assert_eq!(found.join("\n"), expected.join("\n"), "in\n{input}");
    let refusal = folder.runtime().err().map(|error| line("error", &error));
    assert_eq!(refusal, report.errors.first().map(|error| line("error", error)));
}

#[track_caller]
fn condition(script: &str, expected: &str) {
    check(&format!("//- condition\n{script}"), expected);
}

/// The script is followed by `true`.
#[track_caller]
fn order(script: &str, expected: &str) {
    check(&format!("//- order\n{script};\ntrue"), expected);
}

#[test]
fn every_built_in_pack_is_clean() {
    for name in built_in() {
        let report = tools::check(Loader::new().pack(&name).load(), None).unwrap();
        let findings: Vec<_> =
            report.errors.iter().chain(&report.warnings).map(Error::to_string).collect();
        assert!(findings.is_empty(), "{name}:\n{}", findings.join("\n\n"));
    }
}

#[test]
fn every_mistake_is_found_at_once() {
    check(
        r#"//- action
        fleet.ships[0].feul = 0; don()
        //- condition
        flete.diverted || settings::dya > 0 || ordres::watched(fleet) || flet.civilian || fleet.divertd
        //- rules/lib/broken.rhai
        fn half(x) { x / }
        //- order
        broken::half(1);
        try { fleet.speed = 1; } catch {}
        fleet.enqueue("salvge");
        fleet.sped > 0"#,
        "error [feul] `ship` has no field `feul` = did you mean `fuel`?
        error [don] there is no function `don` = did you mean `done`?
        error [flete] there is no variable `flete` = did you mean `fleet`?
        error [dya] there is no setting `dya` = did you mean `day`?
        error [ordres] there is no library `ordres` = did you mean `orders`?
        error [flet] there is no variable `flet` = did you mean `fleet`?
        error [divertd] `fleet` has no field `divertd` = did you mean `diverted`?
        error [] unexpected `}`
        error [salvge] `actions` has no row `salvge` = did you mean `salvage`?
        error [sped] `fleet` has no field `sped` = did you mean `speed`?",
    );
}
