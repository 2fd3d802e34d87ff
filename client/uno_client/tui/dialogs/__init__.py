"""Small windows over a screen. Each returns what was chosen, or none if it was closed."""
