"""Lock, resolve, save. It never imports discord."""
