"""What lasts between runs: the camp at `/me/`, with its hero, companions and gold."""
