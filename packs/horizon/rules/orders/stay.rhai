// Does nothing, and so keeps the rules below from acting.
true
