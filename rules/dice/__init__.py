"""Rolling. It knows nothing of the game."""
