from tests.tournaments.tables.reading import keys
from tournaments.site.markup import as_html
from tournaments.tables.building import ColumnSpec, tabulate
from tournaments.tables.jinja import render_jinja
from tournaments.tables.table import ColumnKind, Table, column, text
from tournaments.text.direction import isolate_directions


def spec(key):
    return ColumnSpec(column(key, key, ColumnKind.TEXT), lambda subject: text(subject.get(key, "")))


def table_of(subjects, *specs):
    columns, rows = tabulate(subjects, specs)
    return Table(key="toy", title="Toy", columns=columns, rows=rows)


def test_only_an_optional_column_goes_when_it_is_empty():
    table = table_of([{"a": "x"}, {}], spec("a").optional(), spec("b").optional(), spec("c"))
    assert list(keys(table)) == ["a", "c"]


def test_the_columns_of_a_group_stay_together():
    specs = spec("a").optional("pair"), spec("b").optional("pair"), spec("c")
    assert list(keys(table_of([{"a": "x"}], *specs))) == ["a", "b", "c"]
    assert list(keys(table_of([{}], *specs))) == ["c"]


def test_a_column_of_a_part_is_empty_where_the_part_is_missing():
    table = table_of([{"white": {"a": "x"}}, {}], spec("a").of(lambda game: game.get("white")))
    assert [cell.text for cell in table.column("a")] == ["x", ""]


def test_markup_in_any_kind_of_cell_or_heading_stays_text():
    specs = [ColumnSpec(column(f"of_{kind}", "<i>", kind, "<i>."), text) for kind in ColumnKind]
    html = as_html(table_of(["<i>"], *specs))
    assert "<i>" not in html
    assert html.count("&lt;i&gt;") == 3 * len(specs)


def test_a_right_to_left_name_with_quotes_in_it_is_isolated_whole():
    html = render_jinja("sheets/fitted_text.jinja", text="ג'ורג כ\"ץ", size_class="s0", bold=False)
    assert isolate_directions(html).count("\u2067") == 1
