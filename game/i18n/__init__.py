"""Numbers and dates in each language, and the `.po` files in `game/locale`."""
