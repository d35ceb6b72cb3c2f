import "material-icons/iconfont/filled.css";
import "quasar/dist/quasar.prod.css";
import * as Q from "quasar";
import { onMounted, ref } from "vue";
import { namesOf } from "./shared/page.js";
import { mount } from "./shared/vue.js";

const TONES = { success: "positive", error: "negative" };

const components = {
  Button: `<q-btn color="primary" :label="name" :disable="disabled" />`,
  Field: `
    <q-input v-model="model" :type="type" :label="label ? label + (required ? ' *' : '') : undefined" :rows="type === 'textarea' ? 2 : undefined"
      :placeholder="placeholder || undefined" :hint="hint || undefined" :error="Boolean(error)" :error-message="error"
      :disable="disabled" :readonly="readonly" :required="required" />`,
  Select: [
    `<q-select ref="select" v-model="model" :label="name" :options="options" :use-input="searchable" :disable="disabled"
      :option-disable="(option) => option === unavailable" :error="Boolean(error)" :error-message="error" />`,
    ({ value, open }) => {
      const select = ref();
      onMounted(() => open && select.value.showPopup());
      return { select, model: ref(value || null) };
    },
  ],
  Checkbox: `<q-checkbox :model-value="indeterminate ? null : checked" :label="name" :disable="disabled" />`,
  Switch: `<q-toggle :model-value="checked" :label="name" :disable="disabled" />`,
  Radios: `
    <div>{{ label }}</div>
    <q-option-group type="radio" :model-value="namesOf(options, 'checked')[0] ?? null"
      :options="options.map(({ name, disabled }) => ({ label: name, value: name, disable: disabled }))" />`,
  Tabs: [
    `<q-tabs v-model="model" class="text-grey" active-color="primary" indicator-color="primary" align="justify">
      <q-tab v-for="tab in items" :name="tab.name" :label="tab.name" :disable="tab.disabled" />
    </q-tabs>
    <q-separator />
    <q-tab-panels v-model="model"><q-tab-panel v-for="tab in items" :name="tab.name">{{ tab.text }}</q-tab-panel></q-tab-panels>`,
    ({ items }) => ({ model: ref(namesOf(items, "selected")[0]) }),
  ],
  Accordion: `
    <q-list bordered class="rounded-borders">
      <q-expansion-item v-for="fold in items" expand-separator :label="fold.name" :default-opened="fold.open">
        <q-card><q-card-section>{{ fold.text }}</q-card-section></q-card>
      </q-expansion-item>
    </q-list>`,
  Progress: `<q-linear-progress size="10px" :value="percent / 100" />`,
  Pagination: `<q-pagination :model-value="current" :max="pages" direction-links />`,
  Alert: [`<q-banner class="text-white" :class="background">{{ text }}</q-banner>`, ({ tone }) => ({ background: `bg-${TONES[tone]}` })],
  Toast: ["<slot />", ({ tone, text }) => void onMounted(() => Q.Notify.create({ type: TONES[tone], message: text, timeout: 0 }))],
  Dialog: `
    <q-dialog :model-value="open">
      <q-card>
        <q-card-section><div class="text-h6">{{ title }}</div></q-card-section>
        <q-card-section class="q-pt-none">{{ text }}</q-card-section>
        <q-card-actions align="right">
          <q-btn v-for="button in buttons" flat color="primary" :label="button.name" :disable="button.disabled" />
        </q-card-actions>
      </q-card>
    </q-dialog>`,
  Table: [
    `<q-table :class="{ 'sticky-table': pinned }" :style="pinned && { maxHeight: TABLE_HEIGHT + 'px' }" :rows="rows" :columns="headers"
      row-key="Customer" selection="multiple" :selected="rows.filter((row) => row.selected)"
      :pagination="{ sortBy: 'Amount', descending, rowsPerPage: 0 }" />`,
    ({ columns }) => ({
      headers: columns.map((name) => ({
        name,
        label: name,
        field: name,
        ...(name === "Amount" ? { sortable: true, sort: (_, __, a, b) => a.amount - b.amount } : { align: "left" }),
      })),
    }),
  ],
};

// Quasar leaves a fixed header and column to CSS.
document.head.appendChild(document.createElement("style")).textContent = `
  .sticky-table thead th { position: sticky; top: 0; z-index: 2; background: #fff }
  .sticky-table td:first-child { position: sticky; left: 0; z-index: 1; background: #fff }`;

const used = Object.fromEntries(Object.entries(Q).filter(([name]) => /^Q[A-Z]/.test(name)));
mount(components, (app) => app.use(Q.Quasar, { components: used, plugins: { Notify: Q.Notify } }));
