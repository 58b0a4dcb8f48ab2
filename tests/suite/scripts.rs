//! The host API as scripts meet it, tested in Rhai.

use watchbill::{Loader, Runtime};

use crate::support::{ROOT, assert_tests_pass};

#[test]
fn the_host_api_behaves_as_documented() {
    let packs = Loader::new().pack(format!("{ROOT}/tests/mods/host-api")).load().unwrap();
    assert_tests_pass(Runtime::new(packs).unwrap());
}
