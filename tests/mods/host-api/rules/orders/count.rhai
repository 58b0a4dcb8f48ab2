// Keeps a running total, and an entity, in the rule's own memory.
rule.state.total = (rule.state.get("total") ?? 0) + params.by;
rule.state.depot = params.depot;
false
