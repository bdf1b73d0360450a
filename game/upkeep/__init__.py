"""Getting a site ready to serve, backing it up and restoring it."""
