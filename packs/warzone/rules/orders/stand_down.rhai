// Takes GUARD or NONE, as its role, its mobility and its team decide.
orders::stand_down(droid);
true
