// The race's levels in all technologies.
all("technologies").sum(|technology| race[technology.key])
