import Select from "react-select";
import { slug } from "./shared/page.js";
import { mount } from "./shared/react.jsx";

// react-select has no label, message or invalid look of its own.
mount({
  Select({ name, options, value, searchable, unavailable, error, disabled, open }) {
    const listed = options.map((label) => ({ value: slug(label), label, isDisabled: label === unavailable }));
    return (
      <>
        <label htmlFor={slug(name)}>{name}</label>
        <Select
          inputId={slug(name)} name={slug(name)} options={listed} defaultValue={listed.find(({ label }) => label === value)}
          isSearchable={searchable} isDisabled={disabled} defaultMenuIsOpen={open} autoFocus={open} aria-invalid={error ? true : undefined}
          styles={error ? { control: (base) => ({ ...base, borderColor: "#d32f2f" }) } : {}}
        />
        {error && <small style={{ color: "#d32f2f" }}>{error}</small>}
      </>
    );
  },
});
