import { createApp, onMounted, ref } from "vue";
import { namesOf, ready, sections, TABLE_HEIGHT } from "./page.js";

// Each component is a template, or [template, setup]. A template sees its part's fields, and what setup returns.
export function mount(components, install, frame = "<slot />") {
  const app = createApp({
    setup() {
      onMounted(ready);
      return { title: PAGE.title, sections };
    },
    template: `
      <page-frame><main>
        <h1>{{ title }}</h1>
        <div class="columns">
          <section v-for="[title, parts] in sections">
            <h2>{{ title }}</h2>
            <div v-for="part in parts"><component :is="'Part' + part.component" :part="part" /></div>
          </section>
        </div>
      </main></page-frame>`,
  });
  app.config.errorHandler = (error) => reportError(error);
  app.component("page-frame", { template: frame });
  for (const [name, component] of Object.entries(components)) {
    const [template, setup] = [component].flat();
    app.component(`Part${name}`, {
      props: ["part"],
      setup: ({ part }) => ({ ...part, namesOf, TABLE_HEIGHT, model: ref(part.value), ...setup?.(part) }),
      template,
    });
  }
  install(app);
  app.mount("#root");
}
