"""The spreadsheets of a world's items and creatures."""
