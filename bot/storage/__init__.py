"""What is kept, in SQLite and in files."""
