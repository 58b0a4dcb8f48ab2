// The names of a race's templates, the oldest first.
race.templates.map(|template| label(template))
