// The table of attempts, which sorts, filters and turns pages; and every way into the player.

const ROWS_A_PAGE = 20;
const starredIf = (measure) => (count, attempt) =>
  (attempt.optimal === measure ? "\u2605 " : "") + grouped(count);
const COLUMNS = [
  { field: "collection", heading: "Collection" },
  { field: "level", heading: "Level", format: String },
  { field: "title", heading: "Title" },
  { field: "solver_run", heading: "Solver" },
  { field: "status", heading: "Status" },
  { field: "boxes", heading: "Boxes", format: grouped },
  { field: "solution_length", heading: "Moves", format: starredIf("moves") },
  { field: "pushes", heading: "Pushes", format: starredIf("pushes") },
  { field: "visited_states", heading: "States", format: grouped },
  { field: "seconds", heading: "Seconds", format: (seconds) => seconds.toFixed(4) },
];

const listing = JSON.parse(byId("listing").textContent);
const attempts = listing.rows.map((values) =>
  Object.fromEntries(listing.fields.map((field, index) => [field, values[index]])),
);
const attemptsByRow = new Map(attempts.map((attempt) => [String(attempt.row), attempt]));
const player = new Player(listing.boards, attempts);
const naturalOrder = new Intl.Collator("en", { numeric: true });
const sorted = [...attempts];
let page = 0;

function isWanted(attempt, words) {
  const isChosen = (field) => !byId(field).value || byId(field).value === attempt[field];
  const text = `${attempt.collection} ${attempt.level} ${attempt.title} ${attempt.detail}`;
  const isFound = (word) => word === `#${attempt.level}` || text.toLowerCase().includes(word);
  return isChosen("solver_run") && isChosen("status") && words.every(isFound);
}

function showPage(number) {
  const words = byId("search").value.toLowerCase().split(/\s+/);
  const wanted = sorted.filter((attempt) => isWanted(attempt, words));
  const first = number * ROWS_A_PAGE;
  const shown = wanted.slice(first, first + ROWS_A_PAGE);
  page = number;
  byId("attempts").tBodies[0].replaceChildren(...shown.map(tableRow));
  byId("range").textContent = shown.length
    ? `${grouped(first + 1)}\u2013${grouped(first + shown.length)} of ${grouped(wanted.length)}`
    : "No level matches";
  byId("previous-page").disabled = number === 0;
  byId("next-page").disabled = first + ROWS_A_PAGE >= wanted.length;
}

function tableRow(attempt) {
  const row = element("tr");
  row.dataset.row = attempt.row;
  row.tabIndex = 0;
  row.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault(); // or the same key would press Play
    player.open(attempt);
  };
  for (const { field, format } of COLUMNS) {
    const value = attempt[field];
    const cell = format ? element("td", format(value, attempt)) : element("td", value, "text");
    if (field === "status") cell.prepend(element("i", "", `swatch ${value}`));
    if (!format) cell.title = field === "status" ? attempt.detail : value;
    row.append(cell);
  }
  return row;
}

// Empty cells go last in both directions.
function sortBy({ field, format }, heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of heading.parentNode.children) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const isEmpty = (value) => value === null || value === "";
  const compare = format ? (a, b) => a - b : naturalOrder.compare;
  sorted.sort(
    ({ [field]: a }, { [field]: b }) => isEmpty(a) - isEmpty(b) || sign * compare(a, b),
  );
  showPage(0);
}

for (const column of COLUMNS) {
  const heading = element("th", "", column.format ? "" : "text");
  heading.append(element("button", column.heading));
  heading.onclick = () => sortBy(column, heading);
  byId("attempts").tHead.rows[0].append(heading);
}
for (const field of ["solver_run", "status"]) {
  const values = new Set(attempts.map((attempt) => attempt[field]));
  byId(field).append(...[...values].map((value) => new Option(value, value)));
  byId(field).onchange = () => showPage(0);
}
byId("search").oninput = () => showPage(0);
byId("previous-page").onclick = () => showPage(page - 1);
byId("next-page").onclick = () => showPage(page + 1);
showPage(0);

document.addEventListener("click", (event) => {
  const link = event.target.closest("[data-row]");
  if (link) player.open(attemptsByRow.get(link.dataset.row));
});
for (const canvas of document.querySelectorAll("[data-thumbnail]")) {
  const attempt = attemptsByRow.get(canvas.dataset.thumbnail);
  new Board(listing.boards[attempt.board]).draw(canvas, 148, 124);
}
