"""Fits Textual to real terminals: reads their input safely, and restores them on exit."""
