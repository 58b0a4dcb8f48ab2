// Defect 3: never holds, and fails for a rule whose action is not in the catalogue.
if (rule?.missing_order ?? "") != "" { throw `Function #1522: there is no order ${rule.missing_order}`; }
false
