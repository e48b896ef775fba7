// A section's table of rows, which sorts, filters and turns pages; and its ways into the player.

const ROWS_A_PAGE = 20;
const MOST_CHOICES = 200;
const naturalOrder = new Intl.Collator("en", { numeric: true });

class Listing {
  constructor(card, player) {
    this.find = (selector) => card.querySelector(selector);
    const data = JSON.parse(this.find("script").textContent);
    Object.assign(this, data);
    this.rows = data.rows.map((values) =>
      Object.fromEntries(data.fields.map((field, index) => [field, values[index]])),
    );
    this.sorted = [...this.rows];
    this.shownColumns = this.columns.filter(
      (column) => column.shown !== "player" && this.rows.some((row) => !isEmpty(row[column.name])),
    );
    this.find("thead tr").append(...this.shownColumns.map((column) => this.heading(column)));
    this.filters = this.columns.flatMap((column) => this.filter(column));
    this.find("input").after(...this.filters);
    this.find("input").oninput = () => this.showPage(0);
    this.find(".previous").onclick = () => this.showPage(this.page - 1);
    this.find(".next").onclick = () => this.showPage(this.page + 1);
    this.showPage(0);
    if (this.tracks.length) this.linkBoards(card.closest("article"), player);
  }

  linkBoards(article, player) {
    const byPlace = new Map(this.rows.map((row) => [String(row.row), row]));
    article.onclick = (event) => {
      const link = event.target.closest("[data-row]");
      if (link) player.open(this, byPlace.get(link.dataset.row));
    };
    for (const canvas of article.querySelectorAll("[data-row] canvas")) {
      const row = byPlace.get(canvas.parentNode.dataset.row);
      const board = new Board(this.boards[row.board], row[this.tracks[0].name] ?? "");
      const [stop] = this.stopsOf(row);
      board.seek(stop?.move ?? 0);
      board.draw(canvas, 148, 124, stop !== undefined);
    }
  }

  // The moves of a row that the player can jump to, from the earliest.
  stopsOf(row) {
    const stops = Object.entries(this.stops).map(([name, label]) => ({ label, move: row[name] }));
    return stops.filter((stop) => stop.move).sort((a, b) => a.move - b.move);
  }

  heading(column) {
    const heading = element("th", "", classOf(column));
    heading.append(button(column.heading, () => this.sortBy(column, heading)));
    return heading;
  }

  filter(column) {
    if (column.kind !== "choice" && column.kind !== "status") return [];
    const values = [...new Set(this.rows.map((row) => row[column.name]))].filter(Boolean);
    if (values.length < 2 || values.length > MOST_CHOICES) return [];
    const select = Object.assign(element("select"), { name: column.name, ariaLabel: column.heading });
    select.append(new Option(`Any ${column.heading.toLowerCase()}`, ""));
    select.append(...values.map((value) => new Option(value, value)));
    select.onchange = () => this.showPage(0);
    return [select];
  }

  // Empty cells go last in both directions.
  sortBy(column, heading) {
    const sign = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentNode.children) other.ariaSort = null;
    heading.ariaSort = sign > 0 ? "ascending" : "descending";
    const compare = isNumeric(column) ? (a, b) => a - b : naturalOrder.compare;
    this.sorted.sort(
      ({ [column.name]: a }, { [column.name]: b }) => isEmpty(a) - isEmpty(b) || sign * compare(a, b),
    );
    this.showPage(0);
  }

  isWanted(row, words) {
    const texts = this.columns.filter((column) => !isNumeric(column));
    const isFound = (word) =>
      word === `#${row.level}` ||
      word === `${row.level}` ||
      texts.some((column) => cellText(row, column).toLowerCase().includes(word));
    const isChosen = (select) => !select.value || select.value === row[select.name];
    return this.filters.every(isChosen) && words.every(isFound);
  }

  showPage(number) {
    const words = this.find("input").value.toLowerCase().split(/\s+/).filter(Boolean);
    const wanted = this.sorted.filter((row) => this.isWanted(row, words));
    const first = number * ROWS_A_PAGE;
    const shown = wanted.slice(first, first + ROWS_A_PAGE);
    this.page = number;
    this.find("tbody").replaceChildren(...shown.map((row) => this.tableRow(row)));
    this.find("output").textContent = shown.length
      ? `${grouped(first + 1)}\u2013${grouped(first + shown.length)} of ${grouped(wanted.length)}`
      : "No row matches";
    this.find(".previous").disabled = number === 0;
    this.find(".next").disabled = first + ROWS_A_PAGE >= wanted.length;
  }

  tableRow(row) {
    const line = element("tr");
    if (this.tracks.length) line.dataset.row = row.row;
    for (const column of this.shownColumns) {
      const text = cellText(row, column);
      const cell = element("td", text, classOf(column));
      if (column.kind === "status") cell.prepend(element("i", "", `swatch ${text}`));
      if (column.kind === "text" || column.kind === "choice") cell.title = text;
      if (column.name === "level") cell.replaceChildren(element("button", text, "chip"));
      line.append(cell);
    }
    return line;
  }
}

function classOf(column) {
  return `${isNumeric(column) ? "number" : column.kind} ${column.shown}`;
}
