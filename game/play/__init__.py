"""The pages where people play: home, a run's menus, leaderboards and the dice report."""
