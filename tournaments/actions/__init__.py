"""Every write, as a plain function. `changing.py` is the one write path."""
