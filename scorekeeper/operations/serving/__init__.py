"""Running the web server: its sockets, its processes and its greeting."""
