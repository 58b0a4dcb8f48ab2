// Every droid has now had its chance to react to the last tick's hits.
for droid in all("droid").filter(|droid| droid.hit || droid.team_attacker != ()) {
    droid.hit = false;
    droid.attacker = ();
    droid.team_attacker = ();
}
