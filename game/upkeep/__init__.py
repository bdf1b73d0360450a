"""Getting a site ready to serve, backing it up, restoring it and pruning it."""
