"""What a pupil has earned and collected."""
