// The tower has no target, and a visible enemy is within its range.
structure.target == () && sight::contact(structure) != ()
