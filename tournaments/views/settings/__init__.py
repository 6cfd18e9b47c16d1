"""The settings of an event and its sections."""
