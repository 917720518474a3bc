// Sorts a table[data-sortable] by the heading that is clicked. Empty cells go last either way.

const collator = new Intl.Collator(undefined, { numeric: true });

function compare(a, b, direction) {
  if (!a.textContent || !b.textContent) return !a.textContent - !b.textContent;
  const difference = a.dataset.order - b.dataset.order;
  return direction * (Number.isNaN(difference) ? collator.compare(a.textContent, b.textContent) : difference);
}

for (const heading of document.querySelectorAll("[data-sortable] th")) {
  heading.addEventListener("click", () => {
    const direction = heading.ariaSort === "ascending" ? -1 : 1;
    for (const other of heading.parentElement.cells) other.ariaSort = null;
    heading.ariaSort = direction > 0 ? "ascending" : "descending";
    const [body] = heading.closest("table").tBodies;
    const cellOf = (row) => row.cells[heading.cellIndex];
    body.append(...[...body.rows].sort((a, b) => compare(cellOf(a), cellOf(b), direction)));
  });
}
