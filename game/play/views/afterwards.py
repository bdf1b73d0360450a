"""What a finished run brought home, and what it has opened."""

from typing import Any

from game.camp.companions import grew_lately, grown_camp, name_of
from game.camp.ledger import banked_by
from game.models import Player
from game.play import stories
from game.play.board_courses import board_query
from game.rules.run import Run
from game.rules.tricks import tricks_of
from game.turns.courses import Course
from game.words.ranks import rank_name, twists_of
from game.words.tricks import trick


def afterwards(run: Run) -> dict[str, Any]:
    player, catalogue = run.player, run.catalogue
    camp = grown_camp(player.account_id)
    grown = grew_lately(camp, player.pk)
    suggestion = stories.suggested(stories.offers(catalogue, camp))
    rank = player.rank + 1
    earlier_wins = Player.objects.filter(account=player.account_id, ending="won", rank=player.rank, pk__lt=player.pk)
    opens_rank = player.ending == "won" and stories.top_rank(catalogue, camp) == rank and not earlier_wins.exists()
    return {
        "banked": banked_by(player.gold, player.steps, run.world.start_gold),
        "camp_gold": camp.gold,
        "grown": grown and (grown, name_of(grown), trick(tricks_of(grown.element, grown.form)[-1])),
        "next_story": suggestion.story if suggestion.is_new and suggestion.story.pk != player.story_id else None,
        "next_rank": (rank_name(rank), twists_of(rank)[-1]) if opens_rank else None,
        "board_query": board_query(run.world, player.season, Course.of(player)),
    }
