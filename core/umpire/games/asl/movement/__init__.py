"""Infantry on the move, and what lies in its way."""
