//! Lowering never changes a result, an error or a limit.

use watchbill::{Format, Happening, Loader, Record, Runtime, tools};

use crate::{
    generator::{DAY, Dice, Sampler, Size, WORKLOADS, Workload, generate},
    support::{Folder, WORLD, aurora, faults, modded, setting},
};

/// Writes random scripts that mostly have the right types, with awkward values and a few mistakes.
struct Writer {
    dice: Dice,
    /// Names in scope, with their sorts and whether they may be assigned to here.
    variables: Vec<(String, Sort, bool)>,
}

#[derive(Clone, Copy, PartialEq)]
enum Sort {
    Flag,
    Int,
    Float,
    Ship,
    Ships,
    Text,
}

const SORTS: [Sort; 6] = [Sort::Flag, Sort::Int, Sort::Float, Sort::Ship, Sort::Ships, Sort::Text];

const HELPERS: &str = "
fn twice(x) { x + x }
fn pick(flag, one, other) { if flag { return one; } other }
fn first_low(ships, limit) { for ship in ships { if ship.fuel < limit { return ship; } } }
fn count_up(n) { let total = 0; let i = 0; while i < n && i < 5 { i += 1; if i == 2 { continue; } total += i; } total }
";

impl Sort {
    /// A capital stands for a further expression, and `<X>` for a closure that gives one.
    fn forms(self) -> (&'static [&'static str], &'static [&'static str]) {
        match self {
            Self::Flag => (
                &[
                    "true",
                    "false",
                    "fleet.cycle_moves",
                    "fleet.in_service",
                    "fleet.ships.is_empty",
                    "params.on",
                ],
                &[
                    "(F < F)",
                    "(F <= F)",
                    "(F == F)",
                    "(F != F)",
                    "(F >= I)",
                    "(I > F)",
                    "(I < I)",
                    "(I == I)",
                    "(I == F)",
                    "(I >= I)",
                    "(B && B)",
                    "(B || B)",
                    "(!B)",
                    "(B == B)",
                    "(S == S)",
                    "(S != ())",
                    "(T == T)",
                    "(S in C)",
                    "(I in [1, 2.0, I])",
                    "C.some(<B>)",
                    "C.all(<B>)",
                    "C.is_empty",
                    "fleet.ships.some(|s| s.fuel * 1.0 > F || s.mothership == S)",
                    "fleet.ships.all(|s| s.fuel <= s.class.fuel_capacity * 0.28 && !s.shields_on || s.fuel >= F)",
                    "fleet.ships.some(|s| s.towed_by != () && s.towed_by.fuel < F)",
                    "fleet.ships.all(|s| s.fuel < F || s.mothership.shields_on)",
                    "(#{ a: true, b: B, c: false }).a",
                    "S.shields_on",
                    "S.under_way",
                    "(S?.shields_on ?? B)",
                    "exists(S)",
                    "(C.min(<F>) < F)",
                    "(fleet.queue[0].action == \"salvage\")",
                    "(fleet.orbits?.class in [\"moon\", \"planet\"])",
                ],
            ),
            Self::Int => (
                &[
                    "0",
                    "1",
                    "2",
                    "7",
                    "(-1)",
                    "9223372036854775807",
                    "(-9223372036854775807 - 1)",
                    "fleet.id",
                    "params.count",
                ],
                &[
                    "(I + I)",
                    "(I - I)",
                    "(I * I)",
                    "(I / I)",
                    "(I % I)",
                    "(I ** 2)",
                    "(-I)",
                    "abs(I)",
                    "min(I, I)",
                    "max(I, I)",
                    "C.len",
                    "C.count(<B>)",
                    "S.id",
                    "F.to_int()",
                    "twice(I)",
                    "count_up(I)",
                    "T.len",
                    "(#{ a: I, b: [4, #{ c: 5 }], d: () }).b[1].c",
                    "[I, I][I % 2]",
                    "[fleet, fleet.orbits, S][I % 3].id",
                    "(if B { I } else { I })",
                ],
            ),
            Self::Float => (
                &[
                    "0.0",
                    "(-0.0)",
                    "1.0",
                    "1.0000000000000002",
                    "0.9999999999999999",
                    "1.0000000000000004",
                    "0.1",
                    "0.3",
                    "1e-17",
                    "2.3e-16",
                    "1e308",
                    "28000.0",
                    "(1.0 / 0.0)",
                    "(0.0 / 0.0)",
                    "fleet.x",
                    "(fleet.queue[0].target ?? fleet.orbits).x",
                    "fleet.speed",
                    "fleet.max_speed",
                    "now()",
                    "settings::hour",
                    "params.share",
                ],
                &[
                    "(F + F)",
                    "(F - I)",
                    "(I * F)",
                    "(F * 100)",
                    "(F / F)",
                    "(F % F)",
                    "(F ** I)",
                    "(-F)",
                    "abs(F)",
                    "floor(F)",
                    "sqrt(F)",
                    "round(F)",
                    "min(F, F)",
                    "max(I, F)",
                    "I.to_float()",
                    "S.fuel",
                    "(S.fuel * 0.1)",
                    "S.class.fuel_capacity",
                    "S.fuel_space",
                    "S[\"msp\"]",
                    "C.sum(<F>)",
                    "C.sum(<I>)",
                    "(C.max(<F>) ?? F)",
                    "(S?.fuel ?? F)",
                    "twice(F)",
                    "pick(B, F, I)",
                    "(#{ a: F, b: I }).a",
                    "(if B { F } else { F })",
                ],
            ),
            Self::Ship => (
                &[
                    "fleet.ships[0]",
                    "fleet.ships[-1]",
                    "fleet.ships.first()",
                    "get(\"ship\", 2)",
                    "fleet.ships[0].mothership",
                ],
                &[
                    "C.find(<B>)",
                    "C.min_by(<F>)",
                    "C.max_by(<I>)",
                    "(S ?? S)",
                    "S?.towed_by",
                    "pick(B, S, S)",
                    "first_low(C, F)",
                    "C.last()",
                ],
            ),
            Self::Ships => (
                &["fleet.ships", "all(\"ship\")"],
                &["C.filter(<B>)", "S.fleet.ships", "pick(B, C, C)"],
            ),
            Self::Text => (
                &["\"\"", "\"Beagle\"", "fleet.name", "fleet.kind"],
                &["(T + T)", "`${F} ${I}`", "`${S}${B}`", "S.name", "twice(T)", "F.to_string()"],
            ),
        }
    }

    fn of(letter: char) -> Option<Self> {
        "BIFSCT".find(letter).map(|index| SORTS[index])
    }
}

impl Writer {
    fn one_of<T: Clone>(&mut self, options: &[T]) -> T {
        options[self.dice.below(options.len() as u32) as usize].clone()
    }

    fn expr(&mut self, sort: Sort, depth: u32) -> String {
        if self.dice.below(150) == 0 {
            // The call hides the mistake from the parser.
            let wrong = self.one_of(&SORTS);
            return format!("pick(true, {}, ())", self.expr(wrong, depth));
        }
        let names: Vec<_> = self
            .variables
            .iter()
            .filter(|variable| variable.1 == sort)
            .map(|variable| variable.0.clone())
            .collect();
        let (leaves, branches) = sort.forms();
        match depth == 0 || self.dice.chance(20) {
            true if !names.is_empty() && self.dice.chance(60) => self.one_of(&names),
            true => self.one_of(leaves).into(),
            false => {
                let form = self.one_of(branches);
                self.fill(form, depth - 1)
            }
        }
    }

    fn fill(&mut self, form: &str, depth: u32) -> String {
        let (mut text, mut letters) = (String::new(), form.chars().peekable());
        while let Some(letter) = letters.next() {
            match (letter, letters.peek().copied().and_then(Sort::of)) {
                ('<', Some(sort)) => {
                    letters.nth(1);
                    let name = format!("v{}", self.variables.len());
                    self.variables.push((name.clone(), Sort::Ship, false));
                    text += &format!("|{name}| {}", self.expr(sort, depth));
                    self.variables.pop();
                }
                _ => text += &Sort::of(letter).map_or(letter.into(), |sort| self.expr(sort, depth)),
            }
        }
        text
    }

    fn statements(&mut self, count: u32, depth: u32) -> String {
        let known = self.variables.len();
        let statements: Vec<_> = (0..count).map(|_| self.statement(depth)).collect();
        self.variables.truncate(known);
        statements.join("\n")
    }

    fn statement(&mut self, depth: u32) -> String {
        let (name, sort) = (format!("v{}", self.variables.len()), self.one_of(&SORTS));
        let assignable: Vec<_> =
            self.variables.iter().filter(|variable| variable.2).cloned().collect();
        match self.dice.below(if depth == 0 { 7 } else { 9 }) {
            0 | 1 => {
                let value = self.expr(sort, 2);
                self.variables.push((name.clone(), sort, true));
                format!("let {name} = {value};")
            }
            2 if !assignable.is_empty() => {
                let (name, sort, _) = self.one_of(&assignable);
                let operator = if matches!(sort, Sort::Int | Sort::Float) {
                    self.one_of(&["=", "+=", "*=", "/="])
                } else {
                    "="
                };
                format!("{name} {operator} {};", self.expr(sort, 2))
            }
            3 => {
                let forms = [
                    "{ let ship = S; ship.fuel = abs(F); }",
                    "fleet.ships[0].msp += I;",
                    "fleet.cycle_moves = B;",
                    "fleet.name = T;",
                    "delete(S);",
                    "C.update(\"shields_on\", <B>);",
                    "rule.state.kept = F;",
                    "if B { return B; }",
                    "fleet.ships[0].class.tons = 5;",
                ];
                let form = self.one_of(&forms);
                self.fill(form, 1)
            }
            7 => format!(
                "if {} {{ {} }} else {{ {} }}",
                self.expr(Sort::Flag, 2),
                self.statements(2, depth - 1),
                self.statements(1, depth - 1)
            ),
            8 => {
                let (over, sort) = self.one_of(&[
                    ("C", Sort::Ship),
                    ("0..min(I, 3)", Sort::Int),
                    ("[0.5, F]", Sort::Float),
                    ("[1, 2]", Sort::Int),
                ]);
                let over = self.fill(over, 1);
                self.variables.push((name.clone(), sort, false));
                let (body, stop) = (self.statements(2, depth - 1), self.fill("if B { break; }", 1));
                self.variables.pop();
                format!("for {name} in {over} {{ {body} {stop} }}")
            }
            _ => {
                let sort = self.one_of(&[
                    Sort::Flag,
                    Sort::Flag,
                    Sort::Int,
                    Sort::Float,
                    Sort::Ship,
                    Sort::Text,
                ]);
                format!("fleet.log(\"orders_assigned\", `${{{}}}`);", self.expr(sort, 3))
            }
        }
    }
}

const FLEET: &str = r#"(
    time: 1000,
    race: [(id: 1)],
    system: [(id: 1)],
    body: [(id: 1, system: 1, class: "moon", x: 0.3)],
    ship_class: [(id: 1, max_speed: 2000, fuel_capacity: 100000), (id: 2, max_speed: 0.1)],
    ship: [
        (id: 1, name: "Beagle", fleet: 1, class: 1, fuel: 28000, mothership: 2),
        (id: 2, fleet: 1, class: 1, fuel: 1.0000000000000002, shields_on: true, towed_by: 3),
        (id: 3, fleet: 1, class: 2),
    ],
    fleet: [(id: 1, name: "Fleet", race: 1, system: 1, orbits: 1, queue: [(action: "salvage")], trial: [(order: "ORDER" OVERRIDES)])],
)"#;

/// `WATCHBILL_SEED` and `WATCHBILL_CASES` try other scripts, and more of them.
#[test]
fn generated_scripts_give_the_same_results_and_errors() {
    let cases = setting("WATCHBILL_CASES", 1500);
    let mut writer =
        Writer { dice: Dice::new(setting("WATCHBILL_SEED", 1)), variables: Vec::new() };
    let folder = Folder::with_mod(&[
        ("catalogues/schema.ron", r#"{"fleet": (fields: {"trial": "rules"})}"#),
        ("catalogues/schedule.ron", r#"{"trial": (each: "fleet", rules: "trial")}"#),
    ]);
    // `try` keeps every fifth body in Rhai, so that its closures are lowered on their own.
    let script = |case| {
        format!(
            "{HELPERS}{}{}\nfalse",
            if case % 5 == 0 { "try {} catch {}\n" } else { "" },
            writer.statements(3, 2)
        )
    };
    let scripts: Vec<String> = (0..cases).map(script).collect();
    scripts
        .iter()
        .enumerate()
        .for_each(|(case, script)| folder.write(&format!("rules/case{case}.rhai"), script));
    let row = |case| {
        format!(
            r#""case{case}": (script: "case{case}", params: (skip: true, on: true, share: 0.1, count: (value: 3, type: "int"))),"#
        )
    };
    folder
        .write("catalogues/orders.ron", format!("{{{}}}", (0..cases).map(row).collect::<String>()));

    // Loading refuses a mistake that it can see, unless a param keeps the row from reaching it.
    let report = tools::check(Loader::new().pack(folder.path("")).load(), None).unwrap();
    let is_in = |case, error: &watchbill::Error| {
        error.span().unwrap().file().ends_with(&format!("case{case}.rhai"))
    };
    let refused: Vec<_> =
        (0..scripts.len()).filter(|case| report.errors.iter().any(|it| is_in(*case, it))).collect();
    assert!(refused.len() < scripts.len() / 4, "{} are refused", refused.len());
    for case in &refused {
        let script = format!("if params.skip {{ return false; }} {}", scripts[*case]);
        folder.write(&format!("rules/case{case}.rhai"), script);
    }

    let mut game = folder.runtime().unwrap_or_else(|error| panic!("{error}"));
    let (mut native, mut faulted) = (0, 0);
    for (case, script) in scripts.iter().enumerate() {
        let overrides = match case % 3 {
            _ if refused.contains(&case) => ", params: (skip: false)",
            0 => ", params: (share: 0.3)",
            _ => "",
        };
        let [(lowered, profile), (interpreted, baseline)] = [false, true].map(|interpreted| {
            game.load_text(
                "world.ron",
                &FLEET.replace("ORDER", &format!("case{case}")).replace("OVERRIDES", overrides),
            )
            .unwrap();
            game.set_interpreted(interpreted);
            game.start_profile();
            let records = game.run_pass("trial", DAY).unwrap();
            ((records, game.save_text(Format::Ron)), game.take_profile().unwrap())
        });
        assert_eq!(lowered, interpreted, "case {case}:\n{script}");
        assert!(
            profile.scripts[0].work >= baseline.scripts[0].work,
            "case {case} counts too little work:\n{script}"
        );
        native += u64::from(profile.retries == 0 && profile.interpreted.is_empty());
        faulted += faults(&lowered.0).len() as u64;
    }
    assert!(
        native > cases / 3 && faulted > cases / 10,
        "of {cases} cases, {native} ran lowered and {faulted} failed"
    );
}

fn both_ways(
    mut game: impl FnMut() -> Runtime,
    mut run: impl FnMut(&mut Runtime) -> Vec<Record>,
) -> Vec<Record> {
    let [lowered, interpreted] = [false, true].map(|interpreted| {
        let mut game = game();
        game.set_interpreted(interpreted);
        (run(&mut game), game.save_text(Format::Ron))
    });
    assert!(lowered == interpreted);
    lowered.0
}

#[test]
fn what_searches_remember_changes_nothing() {
    for (_, workload) in WORKLOADS {
        let world = generate(Size { systems: 20, colonies: 8, fleets: 40 }, workload, 7);
        let records = both_ways(
            || world.runtime().unwrap(),
            |game| {
                let mut sampler = Sampler::new(&world, workload, 8);
                let mut sample = |round: u32| {
                    // A link that closes and opens again must reach every remembered route.
                    let link = game.find("jump_point", 1 + round / 2).unwrap();
                    game.set(link, "explored_by", watchbill::Value::from_iter(1..=4 * (round % 2)))
                        .unwrap();
                    if workload != Workload::Campaign {
                        sampler.next().apply(game).unwrap();
                    }
                    game.advance(20.0 * DAY).unwrap()
                };
                (0..6).flat_map(&mut sample).collect()
            },
        );
        assert!(faults(&records).is_empty() && !records.is_empty());
    }
}

#[test]
fn the_limit_on_work_falls_in_the_same_place() {
    // Lowered code counts the shorter loop as over the limit too, and must let Rhai decide.
    for (turns, fails) in [(900_000, false), (3_000_000, true)] {
        let script =
            format!("let total = 0; for turn in 0..{turns} {{ total += turn % 3; }} previous()");
        let folder = Folder::with_mod(&[("rules/orders/refuel_at_colony.rhai", &script)]);
        let records = both_ways(
            || folder.runtime().unwrap(),
            |game| {
                game.load_text("world.ron", WORLD).unwrap();
                game.run_pass("conditional", DAY).unwrap()
            },
        );
        assert_eq!(faults(&records).len(), usize::from(fails));
    }
}

#[test]
fn the_limit_on_calls_falls_in_the_same_place() {
    for (depth, module) in (20..36).flat_map(|depth| [(depth, ""), (depth, "chain::")]) {
        let link = |level| format!("fn f{level}(ships) {{ {module}f{}(ships) }}\n", level + 1);
        let links: String = (1..depth).map(link).collect();
        let library = format!("{links} fn f{depth}(ships) {{ ships.some(|ship| ship.fuel < 0) }}");
        let mut game = modded(&[
            ("rules/lib/chain.rhai", &library),
            ("rules/conditions/fuel_at_most.rhai", "chain::f1(fleet.ships)"),
        ]);
        game.start_profile();
        let lowered = game.run_pass("conditional", DAY).unwrap();
        assert!(depth > 24 || game.take_profile().unwrap().interpreted.is_empty());
        game.set_interpreted(true);
        assert_eq!(lowered, game.run_pass("conditional", DAY).unwrap(), "{module}{depth}");
        assert!(depth <= 32 || !faults(&lowered).is_empty());
    }
}

#[test]
fn the_whole_demo_runs_lowered() {
    let mut game = aurora();
    game.load_demo().unwrap();
    game.start_profile();
    (0..365).for_each(|_| drop(game.advance(DAY).unwrap()));
    let profile = game.take_profile().unwrap();
    assert_eq!(
        (profile.interpreted.len(), profile.retries, profile.steps["standing"].calls),
        (0, 0, 365)
    );
}

#[test]
fn the_profile_names_the_scripts_that_were_handed_back() {
    let mut game = modded(&[("rules/conditions/fuel_at_most.rhai", "fleet.ships[9].fuel > 0")]);
    game.start_profile();
    let count = faults(&game.run_pass("conditional", DAY).unwrap()).len() as u64;
    let retried = Vec::from_iter(game.take_profile().unwrap().retried);
    let [(place, times)] = &retried[..] else { panic!("{retried:?}") };
    assert!(place.contains("fuel_at_most.rhai") && *times == count, "{retried:?}, {count}");
}

#[test]
fn the_profile_says_what_stayed_in_rhai_and_why() {
    let mut game = modded(&[(
        "rules/conditions/fuel_at_most.rhai",
        "let low = false;\ntry { low = fleet.ships.some(|ship| ship.fuel < 30_000); } catch {}\nlow",
    )]);
    game.start_profile();
    let records = game.run_pass("conditional", DAY).unwrap();
    assert!(
        records.iter().any(|record| matches!(record.what, Happening::Rule { diverted: true, .. }))
    );
    let profile = game.take_profile().unwrap();
    let reasons: Vec<_> = profile
        .interpreted
        .values()
        .map(|reason| (reason.message(), reason.span().unwrap().line_and_column().0))
        .collect();
    assert_eq!(reasons, [("`try` is not lowered", 2)]);
    assert_eq!(profile.rules["conditional: refuel_at_colony when fuel_30"].calls, 2);
}

#[test]
fn a_search_that_finds_nothing_is_not_walked_again() {
    use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
    static TESTED: AtomicUsize = AtomicUsize::new(0);
    let mut game = generate(Size { systems: 50, colonies: 4, fleets: 100 }, Workload::Exhausted, 1)
        .runtime()
        .unwrap();
    let [all, filter, search] = [("all", 1), ("filter", 2), ("nearest_anywhere", 2)]
        .map(|(name, params)| game.function(name, params).unwrap());
    let bodies = game.call(&all, &["body".into()]).unwrap();
    let none = game
        .call(
            &filter,
            &[
                bodies,
                watchbill::Value::test(1, || 0, |_| TESTED.fetch_add(1, Relaxed) == usize::MAX),
            ],
        )
        .unwrap();
    for fleet in game.all("fleet").unwrap() {
        assert_eq!(
            game.call(&search, &[none.clone(), fleet.into()]).unwrap(),
            watchbill::Value::None
        );
    }
    assert_eq!(TESTED.load(Relaxed), 50 * 60);
}

#[test]
fn a_search_over_unfiltered_links_sees_a_link_change() {
    let mut game = Runtime::new(watchbill::Loader::new().load().unwrap()).unwrap();
    game.load_text("chain.ron", include_str!("../worlds/chain.ron")).unwrap();
    let [all, search] = [("all", 1), ("nearest_elsewhere", 3)]
        .map(|(name, params)| game.function(name, params).unwrap());
    let [systems, links] =
        ["system", "jump_point"].map(|kind| game.call(&all, &[kind.into()]).unwrap());
    let args = [systems, game.find("fleet", "Fleet").unwrap().into(), links];
    let [near, far] = ["Near", "Far"].map(|name| game.find("system", name).unwrap());
    assert_eq!(game.call(&search, &args).unwrap(), near.into());

    let [way_out, in_far] =
        ["to Near", "back to Near"].map(|name| game.find("jump_point", name).unwrap());
    game.set(way_out, "link", in_far).unwrap();
    assert_eq!(game.call(&search, &args).unwrap(), far.into());
}

/// Runs a script on three systems in a row, of which the first cannot be reached from the others.
fn in_three_systems(script: &str, wrecks: &str) -> Vec<Record> {
    let schedule = r#"{"trial": (script: "trial")}"#;
    let folder =
        Folder::with_mod(&[("catalogues/schedule.ron", schedule), ("rules/trial.rhai", script)]);
    let world = format!(
        "(race: [(id: 1)], system: [(id: 1), (id: 2), (id: 3)], wreck: [{wrecks}],
        fleet: [(id: 1, race: 1, system: 1), (id: 2, race: 1, system: 2)],
        jump_point: [
            (id: 1, system: 1, link: 2, stabilised: true, explored_by: [1]),
            (id: 2, system: 2, link: 1, stabilised: false, explored_by: [1]),
            (id: 3, system: 2, link: 4, stabilised: true, explored_by: [1]),
            (id: 4, system: 3, link: 3, stabilised: true, explored_by: [1]),
        ])"
    );
    both_ways(
        || folder.runtime().unwrap(),
        |game| {
            game.load_text("world.ron", &world).unwrap();
            game.run_pass("trial", DAY).unwrap()
        },
    )
}

#[test]
fn a_filter_that_captures_a_collection_sees_changes_to_both() {
    let script = r#"
        let fleet = all("fleet").first();
        let far = all("system").find(|system| system.id == 3);
        let points = all("jump_point").filter(|point| point.id > 0);
        for turn in 0..3 {
            let found = all("wreck").filter(|wreck| points.len > 4).nearest(fleet);
            fleet.log("orders_assigned", `${found}`);
            if turn == 0 { create("jump_point", #{ system: far }); }
            if turn == 1 { found.system = far; }
        }"#;
    let records = in_three_systems(script, "(id: 1, system: 1, x: 1), (id: 2, system: 1, x: 5)");
    let text = |record: &Record| match &record.what {
        Happening::Event { text, .. } => text.to_string(),
        other => panic!("{other:?}"),
    };
    assert_eq!(Vec::from_iter(records.iter().map(text)), ["", "wreck:1", "wreck:2"]);
}

#[test]
fn a_search_that_skips_systems_still_pays_for_them() {
    let script = r#"
        let wrecks = all("wreck").filter(|wreck| wreck.tons > 0);
        let second = all("fleet").find(|fleet| fleet.id == 2);
        wrecks.nearest_elsewhere(all("fleet").first());
        for turn in 0..8000 { wrecks.nearest_elsewhere(second); }"#;
    let empty: String = (2..2000).map(|id| format!("(id: {id}, system: 3),")).collect();
    let records = in_three_systems(script, &format!("(id: 1, system: 1, tons: 1), {empty}"));
    assert!(faults(&records)[0].error.message().contains("has not finished"));
}
