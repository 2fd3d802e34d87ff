"""The parts that the screens around the table are built from."""
