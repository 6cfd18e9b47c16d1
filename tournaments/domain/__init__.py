"""Read-only logic, one module or package for each feature. Nothing here writes to the database."""
