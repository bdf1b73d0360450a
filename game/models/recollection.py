from django.db import models

from game.models.account import Account


class Recollection(models.Model):
    """What a pupil remembers, kept because it is slow to work out. It can be deleted at any time, and is then made
    again from their answers.
    """

    account = models.OneToOneField(Account, models.CASCADE, primary_key=True, related_name="recollection")
    through = models.BigIntegerField()  # the id of the last answer that it includes
    checksum = models.TextField()  # of the answers up to that one
    token = models.CharField(max_length=16)  # new each time that it is made from nothing, so that runs can tell
    data = models.BinaryField()

    def __str__(self) -> str:
        return f"What account {self.account_id} remembers"
