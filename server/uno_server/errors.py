"""Faults that the person running the server has to hear of."""


class CannotStart(Exception):
    """Its text is one sentence, with the remedy."""


class CannotSave(Exception):
    """Nothing of the batch was written, and it may be tried again."""
