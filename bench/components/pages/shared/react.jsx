import { Fragment, useEffect } from "react";
import { createRoot } from "react-dom/client";
import { ready, sections } from "./page.js";

export function mount(components, Provider = Fragment) {
  function Part({ component, ...part }) {
    const Component = components[component];
    return <div><Component {...part} /></div>;
  }
  function Page() {
    useEffect(() => void ready(), []);
    return (
      <main>
        <h1>{PAGE.title}</h1>
        <div className="columns">
          {sections.map(([title, parts]) => (
            <section key={title}>
              <h2>{title}</h2>
              {parts.map((part, index) => <Part key={index} {...part} />)}
            </section>
          ))}
        </div>
      </main>
    );
  }
  createRoot(document.getElementById("root")).render(<Provider><Page /></Provider>);
}
