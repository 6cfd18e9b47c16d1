"""Changes to a section's players: entries, attendance and seeding."""
