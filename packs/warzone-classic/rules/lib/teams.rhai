// WZ-34: a commander's order recalls a member that has retreated.
fn heeds(member) { true }
