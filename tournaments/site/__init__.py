"""The public pages of an event, as a function of its revision. No request is needed to make one."""
