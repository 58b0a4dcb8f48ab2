// Sets how far a fleet looks for a body to survey, from the text that the player typed.
let digits = km;
digits.remove(",");
let radius = ();
try { radius = parse_float(digits).int(); } catch {}
if radius == () || !radius.is_finite { refuse(params.unreadable); }
fleet.max_order_distance = if radius > 0 { radius } else { 0.0 };
if radius < 0 { params.negative }
