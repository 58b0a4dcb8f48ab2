// The planet has something in its production queue.
!planet.projects.is_empty
