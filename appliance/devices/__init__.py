"""Drivers for the lamp, the TV and the feedback light."""
