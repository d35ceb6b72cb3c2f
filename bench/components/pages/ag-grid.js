import { AllCommunityModule, createGrid, ModuleRegistry } from "ag-grid-community";
import { ready, TABLE_HEIGHT, write } from "./shared/page.js";

const [{ columns, rows, descending, pinned }] = Object.values(PAGE.sections).flat();

write({ Table: () => `<div id="grid" style="height: ${TABLE_HEIGHT}px"></div>` });
ModuleRegistry.registerModules([AllCommunityModule]);
createGrid(document.getElementById("grid"), {
  rowData: rows,
  columnDefs: columns.map((field) => ({
    field,
    ...(pinned && field === "Customer" ? { pinned: "left" } : { flex: 1 }),
    ...(field === "Amount" && { sort: descending ? "desc" : "asc", comparator: (_, __, a, b) => a.data.amount - b.data.amount }),
  })),
  rowSelection: { mode: "multiRow" },
  selectionColumnDef: pinned ? { pinned: "left" } : {},
  onFirstDataRendered({ api }) {
    api.forEachNode((node) => node.setSelected(node.data.selected));
    ready();
  },
});
