"""From the session to lines of Textual `Content`, for a given width. No widget is known here."""
