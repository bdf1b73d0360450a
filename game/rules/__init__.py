"""The game itself. Rules change model instances in memory: no queries, requests, clock or global random."""
