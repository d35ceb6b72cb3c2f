export default {
  stories: ["../*.stories.js"],
  addons: ["@storybook/addon-docs"],
  framework: "@storybook/html-vite",
  core: { disableTelemetry: true, disableWhatsNewNotifications: true },
};
