"""Small rolls of one or two dice."""
