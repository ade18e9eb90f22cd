"""An append-only, hash-chained event log on SQLite or PostgreSQL. It knows no game."""
