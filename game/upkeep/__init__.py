"""Setting a site up, backups, pruning, the network switch and the owner's page."""
