// Moves what a player moved by hand, out of whatever earlier claims have left.
let moved = cargo::shift(transfer.from, transfer.to, transfer.cargo, transfer.amount);
let what = `${transfer.cargo.description} by hand from ${transfer.from}`;
if moved < transfer.amount {
    log(transfer.to, "shortfall", `${transfer.to} got only ${moved} of ${transfer.amount} ${what}`);
} else {
    log(transfer.to, "cargo", `${transfer.to} got ${moved} ${what}`);
}
delete(transfer);
true
