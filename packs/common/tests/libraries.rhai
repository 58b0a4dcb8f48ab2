fn test_percentages() {
    assert_eq([maths::percent(30, 120), maths::percent(0, 0)], [25, 100]);
    assert_eq([maths::share(15, 50), maths::whole_share(15, 50)], [7.5, 7]);
    assert_eq([maths::chance(0), maths::chance(100)], [false, true]);
}

fn at(x, y) {
    #{ x: x.to_float(), y: y.to_float() }
}

fn test_a_line_meets_a_circle() {
    assert_eq(geometry::gap(at(1, 1), 4, 5), 5);
    assert_near(geometry::crossing(at(0, 0), 20, 0, at(10, 3), 5, -1), 6, 1e-9);
    assert_near(geometry::crossing(at(0, 0), 20, 0, at(10, 3), 5, 1), 14, 1e-9);
    assert_eq(geometry::crossing(at(0, 0), 0, 0, at(10, 3), 5, 1), 0);
}

fn test_only_the_line_between_its_ends_passes_a_circle() {
    let passes = |centre| geometry::passes_within(at(0, 0), at(20, 0), centre, 5);
    assert_eq([at(10, 3), at(24, 0), at(-4, 0)].map(passes), [true, true, true]);
    assert_eq([at(10, 5), at(26, 0), at(-6, 0)].map(passes), [false, false, false]);
}

/// How far a place at (1, 2) may move towards (7, 10), which is 10 away; then where it ends.
fn cases_a_move_stops_at_its_point() {
    #{ "nowhere": [0, 1, 2], "half way": [5, 4, 6], "all the way": [10, 7, 10], "too far": [11, 7, 10] }
}

fn test_a_move_stops_at_its_point(length, x, y) {
    let place = geometry::move_towards(at(1, 2), 7, 10, length);
    assert_eq([place.x, place.y], [x, y]);
}
