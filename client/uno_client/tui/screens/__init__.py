"""The full screens around the table."""
