"""Snake on the screen."""
