from django.db import models

from game.models.account import Account


class Camp(models.Model):
    """What an account brings home from its runs. It names no world or class, so it outlasts them."""

    account = models.OneToOneField(Account, models.CASCADE, primary_key=True, related_name="camp")
    gold = models.IntegerField(default=0)
    bought = models.JSONField(default=list)  # the keys of hats, colours and things for the camp
    # By species key: its "name", "picture" and "element", and its "nickname" and "growth" once it has them.
    # "announced" holds the last form that a page told of, and the id of the run whose end page that was.
    companions = models.JSONField(default=dict)
    companion = models.TextField(blank=True)  # the key of the one that is growing, and that the next run suggests
    counted = models.BigIntegerField(default=0)  # the id of the last answer that has gone into growth
    spare_growth = models.IntegerField(default=0)  # earned before there was a companion. The first one gets it
    # By story key, which is blank for the first: how many runs were "finished", and how many "ranks" were won.
    stories = models.JSONField(default=dict)
    met = models.JSONField(default=list)  # the keys of creatures and events, as `data-meets` gives them
    tips = models.JSONField(default=dict)  # in how many runs each has been shown

    def __str__(self) -> str:
        return f"Camp of account {self.account_id}"
