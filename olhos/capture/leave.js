// Clears what belongs to the tab and not to the origin, and leaves the page without changing process.
window.sessionStorage.clear();
window.localStorage.clear();
window.name = "";
window.location.replace("about:blank");
