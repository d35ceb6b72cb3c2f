import * as M from "@mui/material";
import { namesOf, slug, TABLE_HEIGHT } from "./shared/page.js";
import { mount } from "./shared/react.jsx";

const Button = ({ name, disabled }) => <M.Button variant="contained" disabled={disabled}>{name}</M.Button>;
const Chevron = () => <M.SvgIcon><path d="M6 9l6 6 6-6" fill="none" stroke="currentColor" strokeWidth="2" /></M.SvgIcon>;

const components = {
  Button,
  Field: ({ label, value, type, placeholder, hint, error, disabled, readonly, required }) => (
    <M.TextField
      fullWidth label={label || undefined} defaultValue={value} placeholder={placeholder || undefined}
      {...(type === "textarea" ? { multiline: true, minRows: 2 } : { type })}
      helperText={error || hint} error={Boolean(error)} disabled={disabled} required={required}
      slotProps={{ input: { readOnly: readonly } }}
    />
  ),
  Select: ({ name, options, value, searchable, unavailable, error, disabled, open }) =>
    searchable ? (
      <M.Autocomplete
        options={options} value={value || null} disabled={disabled} open={open}
        getOptionDisabled={(option) => option === unavailable}
        renderInput={(params) => <M.TextField {...params} label={name} error={Boolean(error)} helperText={error} autoFocus={open} />}
      />
    ) : (
      <M.FormControl fullWidth disabled={disabled} error={Boolean(error)}>
        <M.InputLabel id={`${slug(name)}-label`}>{name}</M.InputLabel>
        <M.Select labelId={`${slug(name)}-label`} id={slug(name)} label={name} value={value} defaultOpen={open}>
          {options.map((option) => <M.MenuItem key={option} value={option} disabled={option === unavailable}>{option}</M.MenuItem>)}
        </M.Select>
        {error && <M.FormHelperText>{error}</M.FormHelperText>}
      </M.FormControl>
    ),
  Checkbox: ({ name, checked, disabled, indeterminate }) => (
    <M.FormControlLabel label={name} disabled={disabled} control={<M.Checkbox checked={checked} indeterminate={indeterminate} />} />
  ),
  Switch: ({ name, checked, disabled }) => <M.FormControlLabel label={name} disabled={disabled} control={<M.Switch checked={checked} />} />,
  Radios: ({ label, options }) => (
    <M.FormControl>
      <M.FormLabel id={slug(label)}>{label}</M.FormLabel>
      <M.RadioGroup aria-labelledby={slug(label)} name={slug(label)} value={namesOf(options, "checked")[0] ?? ""}>
        {options.map(({ name, disabled }) => <M.FormControlLabel key={name} value={name} label={name} disabled={disabled} control={<M.Radio />} />)}
      </M.RadioGroup>
    </M.FormControl>
  ),
  Tabs: ({ items }) => (
    <>
      <M.Box sx={{ borderBottom: 1, borderColor: "divider" }}>
        <M.Tabs value={items.findIndex((tab) => tab.selected)}>
          {items.map(({ name, disabled }) => <M.Tab key={name} label={name} disabled={disabled} id={`${slug(name)}-tab`} aria-controls={slug(name)} />)}
        </M.Tabs>
      </M.Box>
      {items.map(({ name, text, selected }) => (
        <div key={name} role="tabpanel" hidden={!selected} id={slug(name)} aria-labelledby={`${slug(name)}-tab`}>
          {selected && <M.Box sx={{ p: 3 }}>{text}</M.Box>}
        </div>
      ))}
    </>
  ),
  Accordion: ({ items }) =>
    items.map(({ name, text, open }) => (
      <M.Accordion key={name} defaultExpanded={open}>
        <M.AccordionSummary expandIcon={<Chevron />} id={`${slug(name)}-header`} aria-controls={slug(name)}>
          <M.Typography component="span">{name}</M.Typography>
        </M.AccordionSummary>
        <M.AccordionDetails>{text}</M.AccordionDetails>
      </M.Accordion>
    )),
  Progress: ({ percent }) => <M.LinearProgress variant="determinate" value={percent} />,
  Pagination: ({ pages, current }) => <M.Pagination count={pages} page={current} />,
  Alert: ({ tone, text }) => <M.Alert severity={tone}>{text}</M.Alert>,
  Toast: ({ tone, text }) => <M.Snackbar open><M.Alert severity={tone} variant="filled" onClose={() => {}}>{text}</M.Alert></M.Snackbar>,
  Dialog: ({ title, text, buttons, open }) => (
    <M.Dialog open={open}>
      <M.DialogTitle>{title}</M.DialogTitle>
      <M.DialogContent><M.DialogContentText>{text}</M.DialogContentText></M.DialogContent>
      <M.DialogActions>{buttons.map(({ name, disabled }) => <M.Button key={name} disabled={disabled}>{name}</M.Button>)}</M.DialogActions>
    </M.Dialog>
  ),
  Table({ columns, rows, descending, pinned }) {
    const order = descending ? "desc" : "asc";
    const align = (column) => (column === "Amount" ? "right" : "left");
    return (
      <M.TableContainer component={M.Paper} sx={pinned ? { maxHeight: TABLE_HEIGHT } : {}}>
        <M.Table stickyHeader={pinned}>
          <M.TableHead>
            <M.TableRow>
              <M.TableCell padding="checkbox"><M.Checkbox indeterminate slotProps={{ input: { "aria-label": "select all" } }} /></M.TableCell>
              {columns.map((column) => (
                <M.TableCell key={column} align={align(column)} sortDirection={column === "Amount" && order}>
                  <M.TableSortLabel active={column === "Amount"} direction={order}>{column}</M.TableSortLabel>
                </M.TableCell>
              ))}
            </M.TableRow>
          </M.TableHead>
          <M.TableBody>
            {rows.map((row) => (
              // The roles are those of the documentation's "Sorting & selecting" table.
              <M.TableRow key={row.Customer} hover selected={row.selected} {...(pinned ? {} : { role: "checkbox", "aria-checked": row.selected, tabIndex: -1 })}>
                <M.TableCell padding="checkbox"><M.Checkbox checked={row.selected} slotProps={{ input: { "aria-labelledby": slug(row.Customer) } }} /></M.TableCell>
                <M.TableCell component="th" scope="row" id={slug(row.Customer)}>{row.Customer}</M.TableCell>
                {columns.slice(1).map((column) => <M.TableCell key={column} align={align(column)}>{row[column]}</M.TableCell>)}
              </M.TableRow>
            ))}
          </M.TableBody>
        </M.Table>
      </M.TableContainer>
    );
  },
};

mount(components, ({ children }) => <><M.CssBaseline />{children}</>);
