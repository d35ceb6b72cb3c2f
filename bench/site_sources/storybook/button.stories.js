export default {
  title: "Controls/Button",
  tags: ["autodocs"],
  render: ({ label, look, disabled }) => `<button class="btn btn-${look}" ${disabled ? "disabled" : ""}>${label}</button>`,
};
export const Primary = { args: { label: "Book a berth", look: "primary" } };
export const Outlined = { args: { label: "See the tides", look: "outline-dark" } };
export const Disabled = { args: { label: "Fully booked", look: "dark", disabled: true } };
