"""What a class has learnt, counted from its answers."""
