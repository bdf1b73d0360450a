"""Class lists, the accounts made from them, and password slips."""
