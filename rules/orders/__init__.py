"""What a user asks: find the figures, check the right, call combat."""
