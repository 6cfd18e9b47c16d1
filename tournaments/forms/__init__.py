"""Django's forms, one module or package for each feature."""
