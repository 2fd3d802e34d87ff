"""The ways in: TCP, TLS and SSH, and announcing them on the LAN."""
