"""The whole client without a screen. Front ends draw and listen; this decides."""
