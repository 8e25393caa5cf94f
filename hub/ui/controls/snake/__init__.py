"""Snake's keys and clicks."""
