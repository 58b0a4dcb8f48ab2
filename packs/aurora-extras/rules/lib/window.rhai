// The order summary spells out a join.

fn summary(row, params) {
    if row.kind == "conditions" && joins::is_join(row) { joins::spell(row, params) } else { previous::summary(row, params) }
}
