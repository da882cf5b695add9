"""The scenario card: its page, a box to paste a scenario in, and the Victory Points."""
