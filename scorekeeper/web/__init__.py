"""Pages for phones and laptops. They write only through the public API."""
