"""Pages that Playwright or Selenium holds open. Neither library is imported: their objects come from the caller."""
