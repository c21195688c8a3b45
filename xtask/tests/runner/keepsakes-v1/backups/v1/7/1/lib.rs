// The earlier version.
