"""Who is this? The one matcher of persons, for every way in which someone reaches the club.

`names` compares two names, `comparison` two persons, and `matching` a list with the people who are known.
None of those three reads the database; `known` does.
"""
