"""`python -m tests.benchmark`. docs/performance.md has the method and the figures."""
