"""The public pages of an event, as a function of its revision. No request is needed to make one.

A page's function takes public views and the address's query, and returns a `PageContent` or raises `Http404`.
`page.render_page` makes the HTML. `views/public/pages.py` serves them.
"""
