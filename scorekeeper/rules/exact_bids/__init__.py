"""What the Joker games share: a schedule of deals, in each of which tricks are bid exactly."""
