export default { title: "Panels/Harbour" };

const berths = [["North quay", 12, "Free"], ["Fuel pontoon", 18, "Taken"], ["Visitors' basin", 9, "Free"]];

export const Cards = () => `<div class="container"><div class="row g-3">${berths.map(([name, metres, state]) => `
  <div class="col-md-4"><div class="card"><div class="card-body">
    <h2 class="h5">${name} <span class="badge text-bg-dark">${state}</span></h2>
    <p>For boats of up to ${metres} metres, with water and power.</p><a href="#" class="btn btn-primary">Book</a>
  </div></div></div>`).join("")}</div></div>`;

export const Table = () => `<div class="table-responsive"><table class="table table-striped">
  <thead><tr><th>Berth<th>Length<th>State</thead>
  <tbody>${berths.map(([name, metres, state]) => `<tr><td>${name}<td>${metres} m<td>${state}`).join("")}</table></div>`;

export const Form = () => `<form class="row g-3 m-0">
  <div class="col-sm-6"><label class="form-label" for="boat">Boat</label><input id="boat" class="form-control" value="Petrel"></div>
  <div class="col-sm-6"><label class="form-label" for="stay">Stay</label><select id="stay" class="form-select"><option>One night</select></div>
  <div><label><input type="checkbox" class="form-check-input" checked> I need shore power</label></div>
  <div><button type="button" class="btn btn-primary">Send the request</button></div></form>`;

export const Bar = () => `<nav class="navbar navbar-expand-md bg-dark px-3" data-bs-theme="dark">
  <a class="navbar-brand" href="#">Outer harbour</a>
  <button class="navbar-toggler" aria-label="Menu"><span class="navbar-toggler-icon"></span></button>
  <div class="collapse navbar-collapse"><div class="navbar-nav">
    ${["Berths", "Tides", "Weather", "Prices"].map((name) => `<a class="nav-link" href="#">${name}</a>`).join("")}
  </div></div></nav>`;

export const Notice = () => `<div class="alert alert-warning" role="alert">The lock is shut until the next high water.</div>`;
