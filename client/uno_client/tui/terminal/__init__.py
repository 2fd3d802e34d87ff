"""Between Textual and real terminals: what is read from them, and what they are left like."""
