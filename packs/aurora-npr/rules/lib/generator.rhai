// Fills a system with stars, planets, moons and Lagrange points. `plan` is the params of `place_npr`.

/// Replaces whatever the system held before.
fn generate(system, plan) {
    for point in system.lagrange_points { delete(point); }
    for body in system.bodies { delete(body); }
    for index in 0..=system.known_star.companions {
        let orbit = if index == 0 { 0.0 } else { roll(plan.companion_orbit) };
        let fields = #{ name: `${system} ${index + 1}`, class: "star", fixed: true };
        add_planets(create("body", fields + orbit_of(system, (), orbit, plan)), plan);
    }
}

fn add_planets(star, plan) {
    let orbit = roll(plan.first_orbit);
    for index in 0..roll_count(plan.planets) {
        let path = orbit_of(star.system, star, orbit, plan);
        let giant = random() < plan.giant_chance;
        let fields = #{ name: `${star}-${index + 1}`, gas_giant: giant };
        let planet = create("body", fields + path + surface(orbit, plan.planet_gravity, plan));
        if giant && random() < plan.lagrange_chance {
            create("lagrange_point", path + #{ orbit_phase: path.orbit_phase - plan.lagrange_lag });
        }
        add_moons(planet, plan);
        orbit *= roll(plan.orbit_ratio);
    }
}

fn add_moons(planet, plan) {
    for index in 0..roll_count(plan.moons) {
        let path = orbit_of(planet.system, planet, roll(plan.moon_orbit), plan);
        let fields = #{ name: `${planet} Moon ${index + 1}`, class: "moon" };
        create("body", fields + path + surface(planet.orbit_radius, plan.moon_gravity, plan));
    }
}

/// The fields of a circular orbit, whose period follows Kepler's third law.
fn orbit_of(system, centre, radius, plan) {
    let mass = if centre?.class == "planet" { plan.planet_mass } else { 1.0 };
    let period = settings::year * sqrt((radius / plan.reference_orbit) ** 3 / mass);
    #{ system: system, orbits: centre, orbit_radius: radius, orbit_period: period, orbit_phase: random() * 360 }
}

/// The fields of a surface so far from its star.
fn surface(from_star, gravities, plan) {
    let gravity = roll(gravities);
    let atmospheres = all("atmospheres");
    #{
        gravity: gravity,
        radius: gravity * plan.radius_at_one_g,
        temperature: plan.reference_temperature / sqrt(from_star / plan.reference_orbit) + roll(plan.greenhouse),
        water: roll(plan.water),
        atmosphere: atmospheres[random(atmospheres.len)],
    }
}

fn roll(bounds) {
    bounds[0] + random() * (bounds[1] - bounds[0])
}

fn roll_count(bounds) {
    bounds[0] + random(bounds[1] - bounds[0] + 1)
}
