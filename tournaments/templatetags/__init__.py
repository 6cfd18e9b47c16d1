"""The project's template tags."""
