"""What a class has learnt: reports, homework, the attention list and marking again."""
