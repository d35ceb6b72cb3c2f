import "bootstrap/dist/css/bootstrap.css";
import { Modal, Toast } from "bootstrap";
import { each, flags, ready, slug, write } from "./shared/page.js";

const TONES = { success: "success", error: "danger" };
const label = (text) => (text ? `<label for="${slug(text)}" class="form-label">${text}</label>` : "");
const feedback = (id, error) => (error ? `<div id="${id}-feedback" class="invalid-feedback">${error}</div>` : "");
const check = ({ name, checked, disabled, indeterminate }, attributes, wrapper = "") => `
  <div class="form-check ${wrapper}">
    <input class="form-check-input ${flags({ mixed: indeterminate })}" ${attributes} id="${slug(name)}"
      ${flags({ checked, disabled })}>
    <label class="form-check-label" for="${slug(name)}">${name}</label>
  </div>`;
const Button = ({ name, disabled }) => `<button type="button" class="btn btn-primary" ${flags({ disabled })}>${name}</button>`;

write({
  Button,
  Field({ label: text, value, type, placeholder, hint, error, disabled, readonly, required }) {
    const id = slug(text || placeholder);
    const attributes = `id="${id}" class="form-control ${flags({ "is-invalid": error })}"
      ${placeholder && `placeholder="${placeholder}"`} ${flags({ disabled, readonly, required })}
      ${error && `aria-describedby="${id}-feedback"`} ${hint && `aria-describedby="${id}-help"`}`;
    const control =
      type === "textarea" ? `<textarea ${attributes} rows="2">${value}</textarea>` : `<input type="${type}" ${attributes} value="${value}">`;
    return label(text) + control + feedback(id, error) + (hint && `<div id="${id}-help" class="form-text">${hint}</div>`);
  },
  Select: ({ name, options, value, error, disabled }) => `
    ${label(name)}
    <select id="${slug(name)}" class="form-select ${flags({ "is-invalid": error })}" ${flags({ disabled })}
      ${error && `aria-describedby="${slug(name)}-feedback"`}>
      <option ${flags({ selected: !value })} disabled value="">Choose...</option>
      ${each(options, (option) => `<option ${flags({ selected: option === value })}>${option}</option>`)}
    </select>
    ${feedback(slug(name), error)}`,
  Checkbox: (part) => check(part, 'type="checkbox"'),
  Switch: (part) => check(part, 'type="checkbox" role="switch"', "form-switch"),
  Radios: ({ label, options }) => `
    <fieldset>
      <legend class="col-form-label">${label}</legend>
      ${each(options, (option) => check(option, `type="radio" name="${slug(label)}"`))}
    </fieldset>`,
  Tabs: ({ items }) => `
    <ul class="nav nav-tabs" role="tablist">
      ${each(items, ({ name, selected, disabled }) => `
        <li class="nav-item" role="presentation">
          <button class="nav-link ${flags({ active: selected })}" id="${slug(name)}-tab" data-bs-toggle="tab"
            data-bs-target="#${slug(name)}" type="button" role="tab" aria-controls="${slug(name)}"
            aria-selected="${selected}" ${flags({ disabled })}>${name}</button>
        </li>`)}
    </ul>
    <div class="tab-content pt-3">
      ${each(items, ({ name, text, selected }) => `
        <div class="tab-pane fade ${flags({ "show active": selected })}" id="${slug(name)}" role="tabpanel"
          aria-labelledby="${slug(name)}-tab" tabindex="0">${text}</div>`)}
    </div>`,
  Accordion: ({ items }) => `
    <div class="accordion">
      ${each(items, ({ name, text, open }) => `
        <div class="accordion-item">
          <h2 class="accordion-header">
            <button class="accordion-button ${flags({ collapsed: !open })}" type="button" data-bs-toggle="collapse"
              data-bs-target="#${slug(name)}" aria-expanded="${open}" aria-controls="${slug(name)}">${name}</button>
          </h2>
          <div id="${slug(name)}" class="accordion-collapse collapse ${flags({ show: open })}">
            <div class="accordion-body">${text}</div>
          </div>
        </div>`)}
    </div>`,
  Progress: ({ percent }) => `
    <div class="progress" role="progressbar" aria-label="Upload" aria-valuenow="${percent}" aria-valuemin="0" aria-valuemax="100">
      <div class="progress-bar" style="width: ${percent}%"></div>
    </div>`,
  Pagination: ({ pages, current }) => `
    <nav aria-label="Help pages"><ul class="pagination">
      <li class="page-item"><a class="page-link" href="#">Previous</a></li>
      ${each([...Array(pages).keys()], (index) => `
        <li class="page-item ${flags({ active: index + 1 === current })}">
          <a class="page-link" href="#" ${flags({ 'aria-current="page"': index + 1 === current })}>${index + 1}</a>
        </li>`)}
      <li class="page-item"><a class="page-link" href="#">Next</a></li>
    </ul></nav>`,
  Alert: ({ tone, text }) => `<div class="alert alert-${TONES[tone]}" role="alert">${text}</div>`,
  Toast: ({ tone, text }) => `
    <div class="toast-container position-fixed bottom-0 end-0 p-3">
      <div class="toast align-items-center text-bg-${TONES[tone]} border-0" role="alert" aria-live="assertive" aria-atomic="true">
        <div class="d-flex">
          <div class="toast-body">${text}</div>
          <button type="button" class="btn-close btn-close-white me-2 m-auto" data-bs-dismiss="toast" aria-label="Close"></button>
        </div>
      </div>
    </div>`,
  Dialog: ({ title, text, buttons }) => `
    <div class="modal fade" tabindex="-1" aria-labelledby="modal-title" aria-hidden="true">
      <div class="modal-dialog"><div class="modal-content">
        <div class="modal-header">
          <h5 class="modal-title" id="modal-title">${title}</h5>
          <button type="button" class="btn-close" data-bs-dismiss="modal" aria-label="Close"></button>
        </div>
        <div class="modal-body"><p>${text}</p></div>
        <div class="modal-footer">${each(buttons, Button)}</div>
      </div></div>
    </div>`,
  Table: ({ columns, rows }) => `
    <table class="table">
      <thead><tr><th scope="col"></th>${each(columns, (column) => `<th scope="col">${column}</th>`)}</tr></thead>
      <tbody>
        ${each(rows, (row) => `
          <tr class="${flags({ "table-active": row.selected })}">
            <td><input class="form-check-input" type="checkbox" aria-label="Select" ${flags({ checked: row.selected })}></td>
            <th scope="row">${row.Customer}</th>
            ${each(columns.slice(1), (column) => `<td>${row[column]}</td>`)}
          </tr>`)}
      </tbody>
    </table>`,
});

for (const box of document.querySelectorAll(".mixed")) {
  box.classList.remove("mixed");
  box.indeterminate = true;
}
for (const toast of document.querySelectorAll(".toast")) new Toast(toast, { autohide: false }).show();
if (Object.values(PAGE.sections).flat().some((part) => part.open)) new Modal(".modal").show();
ready();
