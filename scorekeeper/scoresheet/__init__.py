"""From a log, its names and a language to what a reader sees. Pure, like the rules."""
