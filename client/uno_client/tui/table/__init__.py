"""The card table.

A key or a click goes to `input`, which moves the cursor or tells `play.controls`. `draw` then
paints the whole `Scene` on a `Canvas`, with no widget involved, and `repaint` writes the changes.
"""
