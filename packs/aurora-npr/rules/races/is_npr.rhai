// The races that make their own decisions.
race.npr
