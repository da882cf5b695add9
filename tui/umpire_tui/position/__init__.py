"""The Position page, which shows both sides by hex and lets a player correct any unit."""
