"""The pages read through the league’s documents. They write only through the REST API."""
