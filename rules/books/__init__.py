"""What an edition says. It knows nothing of a table."""
