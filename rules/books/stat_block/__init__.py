"""Pasted text to a monster. Labels are found first, and each value is then read by its own small grammar."""
