import "element-plus/dist/index.css";
import ElementPlus, { ElMessage } from "element-plus";
import { onMounted, ref } from "vue";
import { namesOf } from "./shared/page.js";
import { mount } from "./shared/vue.js";

const components = {
  Button: `<el-button type="primary" :disabled="disabled">{{ name }}</el-button>`,
  Field: `
    <el-form-item :label="label" :error="error" :required="required">
      <el-input v-model="model" :type="type" :placeholder="placeholder" :disabled="disabled" :readonly="readonly" />
      <el-text v-if="hint" type="info" size="small">{{ hint }}</el-text>
    </el-form-item>`,
  Select: [
    `<el-form-item :label="name" :error="error">
      <el-select ref="select" v-model="model" placeholder="Select" :filterable="searchable" :disabled="disabled">
        <el-option v-for="option in options" :label="option" :value="option" :disabled="option === unavailable" />
      </el-select>
    </el-form-item>`,
    ({ open }) => {
      const select = ref();
      onMounted(() => open && select.value.toggleMenu());
      return { select };
    },
  ],
  Checkbox: `<el-checkbox :model-value="checked" :label="name" :disabled="disabled" :indeterminate="indeterminate" />`,
  Switch: `<el-form-item :label="name" label-position="left"><el-switch :model-value="checked" :disabled="disabled" /></el-form-item>`,
  Radios: `
    <el-form-item :label="label">
      <el-radio-group :model-value="namesOf(options, 'checked')[0]">
        <el-radio v-for="option in options" :value="option.name" :disabled="option.disabled">{{ option.name }}</el-radio>
      </el-radio-group>
    </el-form-item>`,
  Tabs: `
    <el-tabs :model-value="namesOf(items, 'selected')[0]">
      <el-tab-pane v-for="tab in items" :label="tab.name" :name="tab.name" :disabled="tab.disabled">{{ tab.text }}</el-tab-pane>
    </el-tabs>`,
  Accordion: `
    <el-collapse :model-value="namesOf(items, 'open')">
      <el-collapse-item v-for="fold in items" :title="fold.name" :name="fold.name"><div>{{ fold.text }}</div></el-collapse-item>
    </el-collapse>`,
  Progress: `<el-progress :percentage="percent" />`,
  Pagination: `<el-pagination layout="prev, pager, next" :page-count="pages" :default-current-page="current" />`,
  Alert: `<el-alert :title="text" :type="tone" show-icon />`,
  Toast: ["<slot />", ({ tone, text }) => void onMounted(() => ElMessage({ type: tone, message: text, duration: 0 }))],
  Dialog: `
    <el-dialog :model-value="open" :title="title" width="500">
      <span>{{ text }}</span>
      <template #footer><el-button v-for="button in buttons" :disabled="button.disabled">{{ button.name }}</el-button></template>
    </el-dialog>`,
  Table: [
    `<el-table ref="table" :data="rows" :max-height="pinned ? TABLE_HEIGHT : undefined"
      :default-sort="{ prop: 'Amount', order: descending ? 'descending' : 'ascending' }">
      <el-table-column type="selection" width="55" :fixed="pinned" />
      <el-table-column v-for="column in columns" :prop="column" :label="column" :fixed="pinned && column === 'Customer'"
        :sortable="column === 'Amount'" sort-by="amount" />
    </el-table>`,
    ({ rows }) => {
      const table = ref();
      onMounted(() => rows.forEach((row) => table.value.toggleRowSelection(row, row.selected)));
      return { table };
    },
  ],
};

const hasControls = Object.values(PAGE.sections).flat().some(({ component }) => /Field|Select|Switch/.test(component));
mount(components, (app) => app.use(ElementPlus), hasControls ? `<el-form label-position="top"><slot /></el-form>` : undefined);
