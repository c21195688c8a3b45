// The later version.
