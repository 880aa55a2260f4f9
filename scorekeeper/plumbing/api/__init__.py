"""What every route of the REST API is built on."""
