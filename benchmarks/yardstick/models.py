from django.db import models


class Counter(models.Model):
    user_id = models.BigIntegerField(unique=True)
    turn = models.IntegerField(default=0)

    def __str__(self) -> str:
        return f"Turn {self.turn}"


class Note(models.Model):
    counter = models.ForeignKey(Counter, models.CASCADE)
    text = models.TextField()

    def __str__(self) -> str:
        return self.text
