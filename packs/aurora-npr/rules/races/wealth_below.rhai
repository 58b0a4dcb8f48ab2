// The NPRs that have less than `wealth`.
race.npr && race.wealth < params.wealth
