import * as A from "antd";
import { useEffect } from "react";
import { namesOf, slug, TABLE_HEIGHT } from "./shared/page.js";
import { mount } from "./shared/react.jsx";

const Item = ({ label, value, hint, error, required, children }) => (
  <A.Form.Item
    label={label || undefined} name={slug(label) || "search"} initialValue={value || undefined} rules={[{ required }]}
    extra={hint || undefined} help={error || undefined} validateStatus={error ? "error" : undefined}
  >
    {children}
  </A.Form.Item>
);
const INPUTS = { text: A.Input, password: A.Input.Password, textarea: A.Input.TextArea };
const Button = ({ name, disabled }) => <A.Button type="primary" disabled={disabled}>{name}</A.Button>;

const components = {
  Button,
  Field({ type, placeholder, disabled, readonly, ...item }) {
    const Input = INPUTS[type];
    return <Item {...item}><Input placeholder={placeholder || undefined} disabled={disabled} readOnly={readonly} /></Item>;
  },
  Select: ({ name, options, value, searchable, unavailable, error, disabled, open }) => (
    <Item label={name} value={slug(value)} error={error}>
      <A.Select
        placeholder="Please select" showSearch={searchable} disabled={disabled} defaultOpen={open} autoFocus={open}
        options={options.map((option) => ({ value: slug(option), label: option, disabled: option === unavailable }))}
      />
    </Item>
  ),
  Checkbox: ({ name, ...state }) => <A.Checkbox {...state}>{name}</A.Checkbox>,
  Switch: ({ name, checked, disabled }) => (
    <A.Form.Item layout="horizontal" label={name} name={slug(name)} valuePropName="checked" initialValue={checked}>
      <A.Switch disabled={disabled} />
    </A.Form.Item>
  ),
  Radios: ({ label, options }) => (
    <Item label={label} value={namesOf(options, "checked")[0]}>
      <A.Radio.Group vertical options={options.map(({ name, disabled }) => ({ value: name, label: name, disabled }))} />
    </Item>
  ),
  Tabs: ({ items }) => (
    <A.Tabs
      defaultActiveKey={namesOf(items, "selected")[0]}
      items={items.map(({ name, text, disabled }) => ({ key: name, label: name, children: text, disabled }))}
    />
  ),
  Accordion: ({ items }) => (
    <A.Collapse
      defaultActiveKey={namesOf(items, "open")}
      items={items.map(({ name, text }) => ({ key: name, label: name, children: <p>{text}</p> }))}
    />
  ),
  Progress: ({ percent }) => <A.Progress percent={percent} />,
  Pagination: ({ pages, current }) => <A.Pagination defaultCurrent={current} total={pages * 10} showSizeChanger={false} />,
  Alert: ({ tone, text }) => <A.Alert type={tone} title={text} showIcon />,
  Toast({ tone, text }) {
    const { message } = A.App.useApp();
    useEffect(() => void message[tone](text, 0), []);
  },
  Dialog: ({ title, text, buttons, open }) => (
    <A.Modal title={title} open={open} footer={buttons.map((button) => <Button key={button.name} {...button} />)}><p>{text}</p></A.Modal>
  ),
  Table: ({ columns, rows, descending, pinned }) => (
    <A.Table
      rowKey="Customer" dataSource={rows} pagination={false} scroll={pinned ? { x: 900, y: TABLE_HEIGHT } : undefined}
      rowSelection={{ fixed: pinned, selectedRowKeys: rows.filter((row) => row.selected).map((row) => row.Customer) }}
      columns={columns.map((column) => ({
        title: column,
        dataIndex: column,
        ...(pinned && column === "Customer" && { fixed: "start", width: 200 }),
        ...(column === "Amount" && { sorter: (a, b) => a.amount - b.amount, defaultSortOrder: descending ? "descend" : "ascend" }),
      }))}
    />
  ),
};

const hasControls = Object.values(PAGE.sections).flat().some(({ component }) => /Field|Select|Switch/.test(component));
mount(components, ({ children }) => <A.App>{hasControls ? <A.Form layout="vertical">{children}</A.Form> : children}</A.App>);
