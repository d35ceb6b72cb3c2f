// Fills the local storage of a new document's origin from a saved state.
(stored) => {
  for (const [name, value] of Object.entries(stored[location.origin] ?? {})) localStorage.setItem(name, value);
}
