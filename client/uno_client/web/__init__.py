"""The web door: pages rendered here for each guest, and taps coming back over a WebSocket."""
