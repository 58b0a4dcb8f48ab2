// The NPRs that have more than `wealth`.
race.npr && race.wealth > params.wealth
