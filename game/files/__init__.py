"""Reads CSV and XLSX as people really save them, writes downloads, and keeps files on disk private and whole."""
