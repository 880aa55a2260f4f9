"""Tables play on while web processes, the worker, Redis and PostgreSQL are killed under them."""
