"""Forms for a section's settings."""
