"""What a pupil knows in a world, for the start and the end of a run."""

from game.db.prepared import Prepared
from game.models import Answer
from game.questions.memory import Memory, Past

LAST_ID = 2**63 - 1

_PASTS = Prepared(
    lambda account_id, world_id, pk: Answer.objects.filter(account_id=account_id, world_id=world_id, pk__lte=pk).pasts()
)


def memory_of(account_id: int, world_id: int, until_answer: int = LAST_ID) -> Memory:
    return Memory.of(map(Past._make, _PASTS.all(account_id, world_id, until_answer)))
