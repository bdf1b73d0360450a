"""What a teacher does with a class: set it up, admit pupils, run contests, report and delete."""


class NotAllowed(Exception):
    """The message tells the user why. Nothing was changed."""
