"""Reading a number that a user typed, or that an address holds."""


def whole_number(text: str | None) -> int | None:
    """Parse a request parameter of up to 18 digits. Return None for anything else."""
    if text and text.isascii() and text.isdigit() and len(text) < 19:
        return int(text)
    return None
