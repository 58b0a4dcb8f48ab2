// Changes one secondary setting, and leaves the primary order alone. A commander's fighters follow suit.
let setting = params.setting;
if !(setting in droid.role.settings) { refuse(`${droid} has no ${setting} setting`); }
if droid.commander != () && droid.role.in_team == "fights" && setting in droid.commander.role.settings {
    refuse(`${droid} takes its ${setting} setting from ${droid.commander}`);
}
droid[setting] = level;
for member in teams::fighters(droid) { teams::share_settings(droid, member); }
