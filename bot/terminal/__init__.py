"""The same commands at a prompt, with no token."""
