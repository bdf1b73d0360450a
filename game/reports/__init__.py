"""What stored play adds up to: leaderboards, the dice report, and their charts."""
