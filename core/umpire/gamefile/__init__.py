"""Reading and checking game files. The built-in games come through here too."""
