"""Forms for imports and reports."""
