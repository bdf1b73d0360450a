"""What a pupil has earned and collected, and the page `/me/` that shows it."""
