// Defect 4: a new group replaces the list that the standing pass is working through, which ends the pass.
let joined = previous();
if !exists(rule) {
    fleet.log("error", `Function #3988: the standing orders of ${fleet} changed while they were being run`);
    end_pass();
}
joined
