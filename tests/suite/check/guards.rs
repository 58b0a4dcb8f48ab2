//! Code that is right for some kinds or params, and kept from the rest, loads.

use super::{check, condition, order};

#[test]
fn a_test_of_the_kind() {
    for body in [
        r#"if target.kind == "system" { target } else { target.system }"#,
        r#"if target.kind != "system" { return target.system; } target"#,
        r#"if target.kind == "system" { return target; } target.system"#,
        r#"if target?.kind == "system" { target } else { target.system }"#,
        r#"if target.kind in ["body", "wreck"] { target.system } else { target }"#,
        r#"if now() > 0 && target.kind == "body" { target.system } else { target }"#,
        r#"switch target.kind { "system" => target, _ => target.system }"#,
        r#"if is_system(target) { target } else { target.system }"#,
        r#"if target.kind == "system" { throw "no"; } target.system"#,
        r#"try { return target.system; } catch { return target; }"#,
    ] {
        let helper = r#"fn is_system(it) { if it.kind == "system" { return true; } false }"#;
        order(&format!("{helper} fn home(target) {{ {body} }} home(fleet.system)"), "");
    }
}

#[test]
fn a_test_of_the_type() {
    order(
        r#"fn size(x) { if type_of(x) == "array" { x.len } else { x * 2 } } size([1]); size(2)"#,
        "",
    );
    order(r#"fn limit(x) { if x == "all" { 1e9 } else { x * 2 } } limit(3)"#, "");
    order(r#"fn limit(x) { if x == "all" { 1e9 } else { x * 2 } } limit("all")"#, "");
    order(r#"if lookup("actions", "rearm") != () { fleet.enqueue("salvage"); }"#, "");
}

#[test]
fn a_test_of_the_params() {
    for script in [
        "if params.strict { fleet.speed > params.limit } else { true }",
        r#"!("limit" in params) || fleet.speed > params.limit || params.strict"#,
        r#"params.strict || fleet.speed > (params.get("limit") ?? 0)"#,
    ] {
        check(
            &format!(
                r#"//- catalogues/conditions.ron
                {{
                    "lax": (script: "conditions/trial", params: (strict: false)),
                    "strict": (like: "lax", params: (strict: true, limit: 5)),
                }}
                //- condition
                {script}"#
            ),
            "",
        );
    }
}

#[test]
fn what_is_changed_in_place_is_not_taken_for_its_first_value() {
    order("let seen = #{}; seen.count = 1; seen.count + 1", "");
    order("let seen = #{}; [1].for_each(|| seen.count = 1); seen.count + 1", "");
    order("let list = [1]; list.clear(); list.push(fleet); list[0].speed", "");
    order("let it = fleet; it = fleet.ships[0]; it.fuel", "");
    order(
        "let best = (); for ship in fleet.ships { if best == () || best.fuel < ship.fuel { best = ship; } }",
        "",
    );
}

#[test]
fn a_slip_that_cannot_be_reached_is_a_warning() {
    let warning = "warning [sped] `fleet` has no field `sped` = did you mean `speed`?";
    condition("false && fleet.sped > 0", warning);
    order("try { fleet.sped } catch {}", warning);
    order("return true; fleet.sped", warning);
    order(r#"if "ab".starts_with("b") { fleet.sped }"#, warning);
}

#[test]
fn a_guard_that_types_do_not_show_makes_one_callers_mistake_a_warning() {
    let finding = "[fuel] `body` has no field `fuel`";
    let calls = "left(fleet.ships[0]); left(fleet.orbits)";
    order(&format!("fn left(it) {{ it.fuel }} {calls}"), &format!("error {finding}"));
    order(
        &format!("fn left(it) {{ if it.id < 9 {{ it.fuel }} }} {calls}"),
        &format!("warning {finding}"),
    );
}
