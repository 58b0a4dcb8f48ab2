// The fleet's race sees something hostile in the fleet's system.
fleet.system.contacts.some(|contact| contact.hostile && contact.race == fleet.race)
