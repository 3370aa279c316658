"""What combat would do, worked out or simulated."""
