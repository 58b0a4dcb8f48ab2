//! Whom the server answers.

use serde_json::json;

use super::{Served, hive};

const JSON: &str = "Content-Type: application/json";
const STEP: &str = r#"{"ask": "advance", "increments": 1}"#;

#[test]
fn a_foreign_host_or_origin_is_refused() {
    let studio = Served::new(hive(&[]), &[]);
    let own = "Host: 127.0.0.1:PORT";
    for headers in [
        &[][..],
        &["Host: example.invalid:PORT"],
        &["Host: localhost.example.invalid:PORT"],
        &["Host: 127.0.0.1"],
        &[own, "Host: example.invalid"],
        &[own, "Origin: http://example.invalid"],
        &[own, "Origin: http://127.0.0.1:1"],
        &[own, "Origin: https://127.0.0.1:PORT"],
        &[own, "Origin: null"],
    ] {
        assert_eq!(studio.request("GET /", headers, "").0, 403, "{headers:?}");
        assert_eq!(
            studio.request("POST /api", &[headers, &[JSON]].concat(), STEP).0,
            403,
            "{headers:?}"
        );
    }
    // A form on another site can send plain text without asking first.
    assert_eq!(studio.request("POST /api", &[own, "Content-Type: text/plain"], STEP).0, 415);
    assert_eq!(studio.status()["tick"], 0);

    let by_name = ["Host: localhost:PORT", "Origin: http://localhost:PORT", JSON];
    assert_eq!(studio.request("POST /api", &by_name, STEP).0, 200);
    assert_eq!(studio.status()["tick"], 1);
}

#[test]
fn only_the_page_is_served_and_under_a_strict_policy() {
    let studio = Served::new(hive(&[]), &[]);
    let get = |path: &str| studio.request(&format!("GET {path}"), &["Host: 127.0.0.1:PORT"], "");
    let (status, head, _) = get("/");
    assert_eq!(status, 200);
    assert!(head.contains("content-security-policy: default-src 'none'; script-src 'self';"));
    assert!(!head.contains("unsafe"));
    for path in ["/catalogues/pack.ron", "/../catalogues/pack.ron", "/%2e%2e/main.js"] {
        assert_eq!(get(path).0, 404, "{path}");
    }
    for file in std::fs::read_dir(format!("{}/src/tools/studio/web", crate::support::ROOT)).unwrap()
    {
        let name = file.unwrap().file_name().into_string().unwrap();
        assert_eq!(get(&format!("/{name}")).0, 200, "{name} is not embedded");
    }
}

#[test]
fn a_bad_request_is_told_why() {
    let studio = Served::new(hive(&[]), &[]);
    for (ask, cause) in [
        (json!({"ask": "window", "entity": "wasp:1"}), "there is no kind `wasp`"),
        (json!({"ask": "why", "entity": "bee"}), "names no entity"),
        (json!({"ask": "map", "system": "bee:1"}), "`Maya` is not a system"),
        (json!({"ask": "act", "key": "sting"}), "no control `sting`"),
        (json!({"ask": "tweak", "path": "settings.pace", "value": "101"}), "at most 100"),
        (json!({"ask": "compare", "increments": 0}), "from 1 to"),
        (json!({"ask": "undo"}), "nothing to undo"),
    ] {
        let refusal = studio.refusal(ask);
        assert!(refusal.contains(cause), "{refusal}");
    }
    assert_eq!(studio.ask(json!({"ask": "entity", "entity": "bee:4294967294"})), json!(null));
    assert_eq!(studio.status()["tweaks"], 0);

    let second = studio.folder.run(&["serve", "--port", &studio.port.to_string()]);
    assert!(
        second.status == 2 && second.stderr.contains("cannot listen on port"),
        "{}",
        second.stderr
    );
}
