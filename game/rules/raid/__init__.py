"""The whole class against one boss."""
