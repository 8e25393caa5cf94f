"""Files: scenarios, saves, records and settings."""
