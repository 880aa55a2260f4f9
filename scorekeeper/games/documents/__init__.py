"""What readers are given, by the API and by pages alike, in the request's language."""
