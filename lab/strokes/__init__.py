"""Trains the reader of strokes."""
