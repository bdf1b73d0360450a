"""Pictures and sounds of questions: taking them out of uploads, cleaning, storing and serving them."""
