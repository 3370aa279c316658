"""The running program: settings, client, tables in memory, storage, rendering and the terminal."""
