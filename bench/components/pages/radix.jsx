import "@radix-ui/themes/styles.css";
import * as R from "@radix-ui/themes";
import { Accordion, Toast } from "radix-ui";
import { namesOf, slug } from "./shared/page.js";
import { mount } from "./shared/react.jsx";

const TONES = { success: "green", error: "red" };
const Button = ({ name, disabled }) => <R.Button disabled={disabled}>{name}</R.Button>;
const Beside = ({ name, children }) => <R.Text as="label" size="2"><R.Flex gap="2">{children}{name}</R.Flex></R.Text>;
const Alert = ({ tone, text, role }) => <R.Callout.Root color={TONES[tone]} role={role}><R.Callout.Text>{text}</R.Callout.Text></R.Callout.Root>;

// Radix Themes has no label or message of its own.
const Labelled = ({ label, hint, error, children }) => (
  <R.Flex direction="column" gap="1">
    {label && <R.Text as="label" htmlFor={slug(label)} size="2" weight="bold">{label}</R.Text>}
    {children}
    {(error || hint) && <R.Text id={`${slug(label)}-note`} size="1" color={error ? "red" : "gray"}>{error || hint}</R.Text>}
  </R.Flex>
);
const tied = (label, error) => ({
  id: slug(label) || undefined,
  ...(error && { color: "red", variant: "soft", "aria-invalid": true, "aria-describedby": `${slug(label)}-note` }),
});

const components = {
  Button,
  Field({ label, value, type, placeholder, hint, error, disabled, readonly, required }) {
    const input = { ...tied(label, error), defaultValue: value, placeholder: placeholder || undefined, disabled, readOnly: readonly, required };
    return (
      <Labelled label={label} hint={hint} error={error}>
        {type === "textarea" ? <R.TextArea {...input} /> : <R.TextField.Root type={type} {...input} />}
      </Labelled>
    );
  },
  Select: ({ name, options, value, unavailable, error, disabled, open }) => (
    <Labelled label={name} error={error}>
      <R.Select.Root defaultValue={slug(value) || undefined} disabled={disabled} defaultOpen={open}>
        <R.Select.Trigger placeholder="Pick one" {...tied(name, error)} />
        <R.Select.Content position="popper">
          {options.map((option) => <R.Select.Item key={option} value={slug(option)} disabled={option === unavailable}>{option}</R.Select.Item>)}
        </R.Select.Content>
      </R.Select.Root>
    </Labelled>
  ),
  Checkbox: ({ name, checked, disabled, indeterminate }) => (
    <Beside name={name}><R.Checkbox checked={indeterminate ? "indeterminate" : checked} disabled={disabled} /></Beside>
  ),
  Switch: ({ name, checked, disabled }) => <Beside name={name}><R.Switch checked={checked} disabled={disabled} /></Beside>,
  Radios: ({ label, options }) => (
    <>
      <R.Text as="div" id={slug(label)} size="2" mb="1" weight="bold">{label}</R.Text>
      <R.RadioGroup.Root aria-labelledby={slug(label)} name={slug(label)} defaultValue={namesOf(options, "checked")[0]}>
        {options.map(({ name, disabled }) => <R.RadioGroup.Item key={name} value={name} disabled={disabled}>{name}</R.RadioGroup.Item>)}
      </R.RadioGroup.Root>
    </>
  ),
  Tabs: ({ items }) => (
    <R.Tabs.Root defaultValue={namesOf(items, "selected")[0]}>
      {/* Radix Themes leaves the look of a disabled tab to CSS. */}
      <R.Tabs.List>
        {items.map(({ name, disabled }) => (
          <R.Tabs.Trigger key={name} value={name} disabled={disabled} style={disabled ? { opacity: 0.5 } : {}}>{name}</R.Tabs.Trigger>
        ))}
      </R.Tabs.List>
      <R.Box pt="3">{items.map(({ name, text }) => <R.Tabs.Content key={name} value={name}><R.Text size="2">{text}</R.Text></R.Tabs.Content>)}</R.Box>
    </R.Tabs.Root>
  ),
  // The accordion and the toast are unstyled primitives, drawn with parts of the theme.
  Accordion: ({ items }) => (
    <Accordion.Root type="multiple" defaultValue={namesOf(items, "open")}>
      {items.map(({ name, text }) => (
        <Accordion.Item key={name} value={name}>
          <Accordion.Header>
            <Accordion.Trigger asChild><R.Button variant="ghost" color="gray" highContrast>{name}<R.ChevronDownIcon /></R.Button></Accordion.Trigger>
          </Accordion.Header>
          <Accordion.Content><R.Text as="p" size="2" mb="3">{text}</R.Text></Accordion.Content>
          <R.Separator size="4" />
        </Accordion.Item>
      ))}
    </Accordion.Root>
  ),
  Toast: (part) => (
    <Toast.Provider duration={Infinity}>
      <Toast.Root style={{ background: "var(--color-panel-solid)", borderRadius: "var(--radius-4)", boxShadow: "var(--shadow-4)" }}>
        <Alert {...part} />
      </Toast.Root>
      <R.Portal>
        <R.Theme hasBackground={false}>
          <Toast.Viewport style={{ position: "fixed", bottom: 0, right: 0, width: 390, margin: 0, padding: 24, listStyle: "none", zIndex: 1 }} />
        </R.Theme>
      </R.Portal>
    </Toast.Provider>
  ),
  Progress: ({ percent }) => <R.Progress value={percent} />,
  Pagination: () => null,
  Alert: (part) => <Alert {...part} role="alert" />,
  Dialog: ({ title, text, buttons, open }) => (
    <R.Dialog.Root open={open}>
      <R.Dialog.Content maxWidth="450px">
        <R.Dialog.Title>{title}</R.Dialog.Title>
        <R.Dialog.Description size="2">{text}</R.Dialog.Description>
        <R.Flex gap="3" mt="4" justify="end">{buttons.map((button) => <Button key={button.name} {...button} />)}</R.Flex>
      </R.Dialog.Content>
    </R.Dialog.Root>
  ),
  Table: ({ columns, rows }) => (
    <R.Table.Root variant="surface">
      <R.Table.Header>
        <R.Table.Row>
          <R.Table.ColumnHeaderCell />
          {columns.map((column) => <R.Table.ColumnHeaderCell key={column}>{column}</R.Table.ColumnHeaderCell>)}
        </R.Table.Row>
      </R.Table.Header>
      <R.Table.Body>
        {rows.map((row) => (
          <R.Table.Row key={row.Customer} style={row.selected ? { background: "var(--accent-3)" } : {}}>
            <R.Table.Cell><R.Checkbox aria-label="Select" checked={row.selected} /></R.Table.Cell>
            <R.Table.RowHeaderCell>{row.Customer}</R.Table.RowHeaderCell>
            {columns.slice(1).map((column) => <R.Table.Cell key={column}>{row[column]}</R.Table.Cell>)}
          </R.Table.Row>
        ))}
      </R.Table.Body>
    </R.Table.Root>
  ),
};

// The theme is as high as the window, which with the page's padding would scroll.
mount(components, ({ children }) => <R.Theme style={{ minHeight: 0 }}>{children}</R.Theme>);
