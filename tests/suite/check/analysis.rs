//! What an editor is told of a script.

use watchbill::{
    Loader,
    tools::{self, Referent},
};

const SCRIPT: &str = r#"let wreck = all("wreck").nearest(fleet);
let low = fleet.ships.filter(|ship| ship.fuel < params.litres * settings::day);
let place = (fleet.orbits ?? fleet.orbits).class;
fleet.enqueue("salvage", wreck);
fleet.sped == 0 || orders::watched(low[0].fleet)"#;

fn analysed() -> (tools::Analysis, String) {
    let row = r#"{"trial": (script: "orders/trial", params: (litres: 5))}"#;
    let folder = super::folder(&format!("//- catalogues/orders.ron\n{row}\n//- order\n{SCRIPT}"));
    let packs = Loader::new().pack(folder.path("")).load().unwrap();
    let file = super::report(&folder).errors[0].span().unwrap().file().to_string();
    let analysis = tools::analyse(packs, &file).unwrap();
    (analysis, file)
}

fn end_of(text: &str) -> usize {
    SCRIPT.find(text).unwrap() + text.len()
}

#[test]
fn the_type_of_what_ends_at_a_place() {
    let (analysis, file) = analysed();
    let ending =
        |text| analysis.type_ending_at(&file, end_of(text)).unwrap_or_else(|| panic!("{text}"));
    for (text, name) in [
        (r#"all("wreck")"#, "[wreck]"),
        (".nearest(fleet)", "wreck"),
        ("fleet.ships", "[ship]"),
        ("|ship| ship", "ship"),
        ("ship.fuel", "float"),
        ("?? fleet.orbits)", "body"),
        ("low[0]", "ship"),
        ("low[0].fleet)", "bool"),
    ] {
        assert_eq!(ending(text).name, name, "{text}");
    }
    assert_eq!(ending("low[0]").kind.as_deref(), Some("ship"));
    assert!(ending("low[0]").members.contains(&"fuel_space".into()));
    assert_eq!(ending("< params").members, ["litres".into()]);
    assert!(ending(").class").choices.contains(&"moon".into()));
}

#[test]
fn what_each_name_refers_to() {
    let (analysis, file) = analysed();
    let named = |text: &str| {
        let (span, referent) = analysis.names_at(&file, end_of(text) - 1).next().unwrap();
        assert_eq!(span.text(), text);
        referent.clone()
    };
    assert_eq!(named("fuel"), Referent::Field { kind: "ship".into(), name: "fuel".into() });
    assert_eq!(
        named("litres"),
        Referent::Param { catalogue: "orders".into(), row: "trial".into(), name: "litres".into() }
    );
    assert_eq!(named("day"), Referent::Setting { name: "day".into() });
    assert_eq!(
        named("salvage"),
        Referent::Row { catalogue: "actions".into(), key: "salvage".into() }
    );
}
