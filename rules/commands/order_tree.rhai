// The orders that a race is offered: each group's name, then its orders by description.
if race == () { refuse("Please select a race"); }
let lines = [];
for group in all("order_groups").filter(|group| group != "other") {
    lines.push(#{ show: group.description });
    let offered = all("orders").filter(|order| order.group == group && window::offers(race, order));
    for order in offered.sorted_by(|order| order.description) {
        lines.push(#{ show: `  ${order.description}${if order.system_check == "S" { " (S)" }}`, pick: order });
    }
}
window::listed(lines, picks)
