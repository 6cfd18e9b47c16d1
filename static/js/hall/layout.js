// Splitting the hall screen's tables into pages, at the largest type that fits.
//
// A slide is a <section> from the server with a heading and a table. A page is one screenful of it:
// `slide`, `part` (its number within the slide), `tables` (side by side) and `fontSize`.

const ROW_EM = 1.5; // These three are as in public.css.
const HEAD_EM = 0.9;
const GAP_EM = 1.2;
const SPARE_HEIGHT_EM = 0.2;
const SPARE_WIDTH_EM = 0.1;
const MOST_ROWS = 18; // In a column. With more, the back of the hall cannot read them.
const FEWEST_ROWS = 5; // A shorter list is set no larger than one of this many rows.
const TALLEST_ROW_EM = 2.6; // Rows grow to this where the screen's width holds the type back.
const MOST_COLUMNS = 3;
const MEASURED_AT_PX = 20;
const MOST_STRETCH = 1.4; // A table grows to this times the width that it needs.
const MOST_SQUEEZE = 0.5;

export const stage = document.getElementById("stage");
export const caption = document.getElementById("caption");

const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

export function drawPage(page) {
  putOnStage(page);
  squeezeLongNames();
}

function putOnStage({ slide, tables, fontSize }) {
  caption.replaceChildren(slide.querySelector("h2").cloneNode(true));
  stage.style.fontSize = `${fontSize}px`;
  stage.replaceChildren(...tables);
}

// A long name is narrowed rather than cut short, since two siblings may differ only at the end.
function squeezeLongNames() {
  const cells = [...stage.querySelectorAll("tbody .name")];
  const overflowing = cells.filter((cell) => cell.scrollWidth > cell.clientWidth);
  for (const cell of overflowing) {
    if (cell.querySelector(".squeezed")) continue;
    const name = document.createElement("span");
    name.className = "squeezed";
    name.append(...cell.childNodes);
    cell.append(name);
    const room = cell.clientWidth - 2 * parseFloat(getComputedStyle(cell).paddingLeft);
    const scale = Math.max(room / name.offsetWidth, MOST_SQUEEZE);
    name.style.transform = `scaleX(${scale})`;
  }
}

// The width that each cell of a row needs, in em, and the room under this slide's heading, in px.
function measure(slide, table) {
  const copy = table.cloneNode(true);
  copy.classList.add("measured");
  putOnStage({ slide, tables: [copy], fontSize: MEASURED_AT_PX });
  const cellWidths = Array.from(
    copy.rows[0].cells,
    (cell) => cell.getBoundingClientRect().width / MEASURED_AT_PX + SPARE_WIDTH_EM,
  );
  return { cellWidths, width: stage.clientWidth, height: stage.clientHeight };
}

// The layout with the fewest pages, and among those the one with the largest type.
function bestLayout(rowCount, { cellWidths, width, height }) {
  const fontSizeFor = (rows) => height / (rows * ROW_EM + HEAD_EM + SPARE_HEIGHT_EM);
  const bodyEmAt = (fontSize) => height / fontSize - HEAD_EM - SPARE_HEIGHT_EM;

  const layouts = [];
  for (let columns = 1; columns <= MOST_COLUMNS; columns++) {
    const widthEm = columns * sum(cellWidths) + (columns - 1) * GAP_EM;
    const largestFontSize = width / widthEm;
    if (columns > 1 && largestFontSize < fontSizeFor(MOST_ROWS)) break;

    const rowsThatFit = Math.floor(bodyEmAt(largestFontSize) / ROW_EM);
    const mostRows = Math.max(MOST_ROWS, rowsThatFit);
    const pageCount = Math.ceil(rowCount / (columns * mostRows));
    const rows = Math.ceil(rowCount / (pageCount * columns));
    const fontSize = Math.min(largestFontSize, fontSizeFor(Math.max(rows, FEWEST_ROWS)));
    const rowEm = Math.min(bodyEmAt(fontSize) / rows, TALLEST_ROW_EM);
    layouts.push({ columns, rows, pageCount, fontSize, rowEm });
  }
  layouts.sort((one, other) => one.pageCount - other.pageCount || other.fontSize - one.fontSize);
  return layouts[0];
}

// A copy of the table with only these rows.
function partOfTable(table, rows, cellWidths, rowEm) {
  const totalWidth = sum(cellWidths);
  const columnGroup = document.createElement("colgroup");
  for (const width of cellWidths) {
    const column = document.createElement("col");
    column.style.width = `${(100 * width) / totalWidth}%`;
    columnGroup.append(column);
  }
  const part = table.cloneNode(false);
  part.style.setProperty("--row", `${rowEm}em`);
  part.style.maxWidth = `${totalWidth * MOST_STRETCH}em`;
  part.append(columnGroup, table.tHead.cloneNode(true));
  part.createTBody().append(...rows.map((row) => row.cloneNode(true)));
  return part;
}

export function pagesOf(slide) {
  const table = slide.querySelector("table");
  if (!table) return [{ slide, part: 0, tables: [], fontSize: MEASURED_AT_PX }];

  const rowsLeft = [...table.tBodies[0].rows];
  const sizes = measure(slide, table);
  const layout = bestLayout(rowsLeft.length, sizes);
  const pages = [];
  while (rowsLeft.length) {
    const tables = [];
    while (rowsLeft.length && tables.length < layout.columns) {
      const rows = rowsLeft.splice(0, layout.rows);
      tables.push(partOfTable(table, rows, sizes.cellWidths, layout.rowEm));
    }
    pages.push({ slide, part: pages.length, tables, fontSize: layout.fontSize });
  }
  return pages;
}
