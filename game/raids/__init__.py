"""A raid's pages and controls. Its rules and bosses are in `game/rules/raid`, and its words in `game/words`."""
