"""Class lists, as schools export them and as teachers paste them."""
