"""The `.po` files in `game/locale`: finding their messages, checking them, and compiling them."""
