"""Invitations, lockouts, and the names and passwords that the site makes up."""
