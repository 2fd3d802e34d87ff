"""From a `Scene` to a `Canvas`: a module for each part of the picture."""
