"""The screens and dialogs around the table. Each is imported when it is first shown."""
