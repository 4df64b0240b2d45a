"""The services as a host: what the gateway and the workers share. Needs the `services` extra."""
