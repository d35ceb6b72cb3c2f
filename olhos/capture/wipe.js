// Runs on a blank page that has inherited the last page's origin, and clears what belongs to the tab itself.
window.sessionStorage.clear();
window.localStorage.clear();
window.name = "";
