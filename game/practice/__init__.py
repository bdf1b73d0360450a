"""Short fights of nothing but questions: starters, practice and homework, and six questions for a room."""
