"""What a browser would post for a form that is left as the page shows it."""

from html.parser import HTMLParser

Fields = dict[str, list[str]]


class _FormReader(HTMLParser):
    def __init__(self) -> None:
        super().__init__()
        self.forms: list[Fields] = [{}]
        self._select = ""
        self._textarea = ""

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        attributes = {name: value or "" for name, value in attrs}
        name = attributes.get("name", "")
        fields = self.forms[-1]
        if tag == "form":
            self.forms.append({})
        elif tag == "select":
            self._select = name
        elif tag == "textarea":
            self._textarea = name
        elif tag == "option" and (self._select not in fields or "selected" in attributes):
            fields[self._select] = [attributes.get("value", "")]
        elif tag == "input" and name:
            if attributes.get("type") not in ("checkbox", "radio"):
                fields.setdefault(name, []).append(attributes.get("value", ""))
            elif "checked" in attributes:
                fields.setdefault(name, []).append(attributes.get("value", "on"))

    def handle_data(self, data: str) -> None:
        if self._textarea:
            self.forms[-1][self._textarea] = [data.removeprefix("\n")]

    def handle_endtag(self, tag: str) -> None:
        self._textarea = ""


def form_with(html: str, field: str) -> Fields:
    """Return the values of the first form that has this field, or nothing if none has."""
    reader = _FormReader()
    reader.feed(html)
    return next((fields for fields in reader.forms if field in fields), {})
