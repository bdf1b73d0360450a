"""Marking, generating and choosing questions. Like the rules, it has no queries, clock or global random."""
