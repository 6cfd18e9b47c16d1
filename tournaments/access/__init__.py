"""Who may do what: roles, logging in, and signed links."""
