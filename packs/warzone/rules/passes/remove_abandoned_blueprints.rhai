// A blueprint that is not paid for vanishes once no truck has orders to build it.
for site in all("structure").filter(|site| !site.funded) {
    if !site.inbound.some(|order| order.action == "build" && !order.owner.primary.idle) { delete(site); }
}
