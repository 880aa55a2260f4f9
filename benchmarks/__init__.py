"""Speed and memory. docs/speed.md gives the method and the current figures."""
