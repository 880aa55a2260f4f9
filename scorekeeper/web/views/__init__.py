"""One module for each page. Pages only read: their scripts write through the API."""
