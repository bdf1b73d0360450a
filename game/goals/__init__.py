"""A class's shared goal, which its pupils' learning fills, and which opens a raid boss."""
