// Joins `convoy`, in any system, and stays with it.
let convoy = params.convoy;
if !exists(convoy) || convoy == fleet || fleet.route(convoy) == () { return orders::no_destination(fleet, rule); }
orders::send_or_report(fleet, rule, "escort", convoy)
