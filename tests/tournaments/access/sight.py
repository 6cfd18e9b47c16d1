"""What a page shows before anything on it is opened."""

import re
from html import unescape

CLOSED = re.compile(r'<details class="(?:fold|menu)">\s*(<summary.*?</summary>).*?</details>', re.DOTALL)


def seen(client, address):
    """The text of a page, without what its closed folds, menus and lists of options hold."""
    response = client.get(address)
    assert response.status_code == 200, address
    return " ".join(unescape(re.sub("(?s)<select.*?</select>|<[^>]*>", " ", CLOSED.sub(r"\1", response.text))).split())
