"""Reading what players type, in any of the languages."""
