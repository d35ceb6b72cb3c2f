import "@shoelace-style/shoelace/dist/themes/light.css";
import "@shoelace-style/shoelace/dist/shoelace.js";
import { each, flags, namesOf, pause, ready, slug, write } from "./shared/page.js";

const TONES = { success: "success", error: "danger" };
const Button = ({ name, disabled }, slot = "") => `<sl-button variant="primary" ${slot} ${flags({ disabled })}>${name}</sl-button>`;
const alert = ({ tone, text }, attributes) => `<sl-alert variant="${TONES[tone]}" ${attributes}>${text}</sl-alert>`;

write({
  Button,
  Field({ label, value, type, placeholder, hint, error, disabled, readonly, required }) {
    const attributes = `label="${label}" value="${value}" placeholder="${placeholder}" help-text="${error || hint}"
      ${flags({ disabled, readonly, required })}`;
    return type === "textarea" ? `<sl-textarea rows="2" ${attributes}></sl-textarea>` : `<sl-input type="${type}" ${attributes}></sl-input>`;
  },
  Select: ({ name, options, value, unavailable, error, disabled }) => `
    <sl-select label="${name}" value="${slug(value)}" placeholder="Select one" help-text="${error}" ${flags({ disabled })}>
      ${each(options, (option) => `<sl-option value="${slug(option)}" ${flags({ disabled: option === unavailable })}>${option}</sl-option>`)}
    </sl-select>`,
  Checkbox: ({ name, checked, disabled, indeterminate }) => `<sl-checkbox ${flags({ checked, disabled, indeterminate })}>${name}</sl-checkbox>`,
  Switch: ({ name, checked, disabled }) => `<sl-switch ${flags({ checked, disabled })}>${name}</sl-switch>`,
  Radios: ({ label, options }) => `
    <sl-radio-group label="${label}" name="${slug(label)}" value="${slug(namesOf(options, "checked")[0] ?? "")}">
      ${each(options, ({ name, disabled }) => `<sl-radio value="${slug(name)}" ${flags({ disabled })}>${name}</sl-radio>`)}
    </sl-radio-group>`,
  Tabs: ({ items }) => `
    <sl-tab-group>
      ${each(items, ({ name, selected, disabled }) => `<sl-tab slot="nav" panel="${slug(name)}" ${flags({ active: selected, disabled })}>${name}</sl-tab>`)}
      ${each(items, ({ name, text, selected }) => `<sl-tab-panel name="${slug(name)}" ${flags({ active: selected })}>${text}</sl-tab-panel>`)}
    </sl-tab-group>`,
  Accordion: ({ items }) => each(items, ({ name, text, open }) => `<sl-details summary="${name}" ${flags({ open })}>${text}</sl-details>`),
  Progress: ({ percent }) => `<sl-progress-bar value="${percent}"></sl-progress-bar>`,
  Pagination: () => "",
  Alert: (part) => alert(part, "open"),
  Toast: (part) => alert(part, "closable"),
  Dialog: ({ title, text, buttons }) => `<sl-dialog label="${title}">${text}${each(buttons, (button) => Button(button, 'slot="footer"'))}</sl-dialog>`,
});

// Shoelace leaves the look of an invalid control to CSS.
document.head.appendChild(document.createElement("style")).textContent = `
  [data-invalid]::part(base), [data-invalid]::part(combobox) { border-color: var(--sl-color-danger-600) }
  [data-invalid]::part(form-control-label), [data-invalid]::part(form-control-help-text) { color: var(--sl-color-danger-700) }`;

pause(50).then(async () => {
  const parts = Object.values(PAGE.sections).flat();
  const elements = [...document.querySelectorAll("section > div")].map((holder) => holder.firstElementChild);
  for (const [index, part] of parts.entries()) {
    if (part.error) elements[index].setCustomValidity(part.error);
    if (part.open) await elements[index].show();
    if (part.component === "Toast") elements[index].toast();
  }
  ready();
});
