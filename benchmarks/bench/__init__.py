"""Times each feature through each interface: `make bench`."""
