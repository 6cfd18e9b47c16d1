"""Each table that is shown anywhere, built once for each revision of its event.

table.py has the `Table`, building.py the way to make one, and scoring.py the columns that differ with the scoring.
"""
