"""`uno-arena`: plays bot files against each other on the real engine, and ranks them."""
