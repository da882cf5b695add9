"""Turning the bytes of a user's file into text."""

_ENCODINGS = ["utf_8", "utf_16", "cp1252"]
_BYTE_ORDER_MARK = "\ufeff"
_DOS_END_OF_FILE = "\x1a"


def decode(data: bytes) -> str | None:
    """Return a file's text with plain line ends, or None if it is in no documented encoding."""
    from charset_normalizer import from_bytes  # It is slow to import, and most runs read no file.

    # A grid does not look like prose, so judging a sample of it turns "½" into "Â½". With an
    # empty sample, the library goes only by which encodings the bytes are valid in.
    match = from_bytes(
        data, cp_isolation=_ENCODINGS, steps=1, chunk_size=0, preemptive_behaviour=False
    ).best()
    if match is None:
        return None
    # UTF-16 that lacks its byte order mark arrives with a zero beside each letter.
    text = str(match).replace("\0", "")
    text = text.lstrip(_BYTE_ORDER_MARK).rstrip(_DOS_END_OF_FILE)
    return text.replace("\r\n", "\n").replace("\r", "\n")
