"""Signing up, logging in, invitations, lockouts and reading aids."""
