"""The command line. Only the app imports Textual."""
