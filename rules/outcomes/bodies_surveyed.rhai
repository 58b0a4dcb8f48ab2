// A body counts once for each race that has surveyed it.
body.surveyed_by.len
