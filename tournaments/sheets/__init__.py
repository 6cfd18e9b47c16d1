"""Tables set on pages, and the pages made into PDFs and pictures. registry.py lists the sheets."""
