"""A stack through all the rolls that one attack calls for."""
