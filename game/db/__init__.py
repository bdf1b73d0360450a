"""Database helpers that features share: prepared SQL, short transactions and SQLite's checkpoints."""
