"""The matcher, which recognises a person however they reach the club: typed, imported or signed up.

`names` compares two names, `comparison` two persons, and `matching` a list with the known people.
None of those three reads the database; `known` does.
"""
