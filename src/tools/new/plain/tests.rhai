// Each `test_` function starts from an empty world. `watchbill docs` lists what it can call.

fn test_the_label_follows_a_tweak() {
    set("orders.starter_remind.params.text", "look around");
    assert_eq(get("orders", "starter_remind").description, "Print a reminder: look around");
}
