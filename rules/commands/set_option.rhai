// Ticks or clears one of a fleet's option boxes.
fleet[option] = value;
