"""Tagged records in each output format."""
