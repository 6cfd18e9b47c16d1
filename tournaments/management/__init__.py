"""The commands, and starting and stopping the servers."""
