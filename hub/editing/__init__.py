"""Changes to a scenario's text: painting, and drafts. No Textual."""
