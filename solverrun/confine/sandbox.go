package confine

// Visibility adjusts what a sandbox shows besides the system and the toolchains.
type Visibility struct {
	// Paths are shown read-only.
	Paths []string
	// Variables are passed on. Each is a name, or a setting as in NAME=value.
	Variables []string
	// Secrets are hidden even where they lie in a folder that is shown. No link in their paths is
	// followed, since a team could link to what its rivals need.
	Secrets []string
}

// UnavailableError says why this computer cannot confine a program.
type UnavailableError struct{ Cause string }

func (e *UnavailableError) Error() string { return "programs cannot be confined here: " + e.Cause }
