"""Takes pictures of a program that runs in a terminal."""
