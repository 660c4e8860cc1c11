package spec

// File is a contest file as it is written. docs/contests.md explains the keys.
type File struct {
	Name     string   `toml:"name,omitempty"`
	System   string   `toml:"system"`
	Time     string   `toml:"time,omitempty"`
	Warmup   string   `toml:"warmup,omitempty"`
	Cores    *int64   `toml:"cores,omitempty"`
	Memory   string   `toml:"memory,omitempty"`
	Trusted  bool     `toml:"trusted,omitempty"`
	Allow    []string `toml:"allow,omitempty"`
	Start    *moment  `toml:"start,omitempty"`
	Reveal   *bool    `toml:"reveal,omitempty"`
	Duration string   `toml:"duration,omitempty"`
	Freeze   string   `toml:"freeze,omitempty"`
	Tracks   []string `toml:"tracks,omitempty"`
	Places   []int64  `toml:"points,omitempty"`
	rulesFile
	Teams       []TeamFile       `toml:"team,omitempty"`
	Tasks       []taskFile       `toml:"task,omitempty"`
	Submissions []submissionFile `toml:"submission,omitempty"`
}

// rulesFile may stand at the top and in a task.
type rulesFile struct {
	Penalty    *int64  `toml:"penalty,omitempty"`
	FirstBonus []int64 `toml:"first_bonus,omitempty"`
	RunPenalty *int64  `toml:"run_penalty,omitempty"`
}

// Program is a solver, of a team or of a submission.
type Program struct {
	Dir     string   `toml:"dir,omitempty"`
	Build   []string `toml:"build,omitempty"`
	Run     []string `toml:"run,omitempty"`
	Builtin bool     `toml:"builtin,omitempty"`
	Sources []string `toml:"sources,omitempty"`
}

// TeamFile is a [[team]].
type TeamFile struct {
	Name     string   `toml:"name"`
	Color    string   `toml:"color,omitempty"`
	Logo     string   `toml:"logo,omitempty"`
	Formerly []string `toml:"formerly,omitempty"`
	Program
}

type taskFile struct {
	Name      string      `toml:"name"`
	Kind      string      `toml:"kind"`
	Reveal    *bool       `toml:"reveal"`
	Formerly  []string    `toml:"formerly"`
	Final     *bool       `toml:"final"`
	Time      string      `toml:"time"`
	Tracks    []string    `toml:"tracks"`
	Points    *int64      `toml:"points"`
	Statement string      `toml:"statement"`
	HandOut   []string    `toml:"hand_out"`
	Targets   [][]string  `toml:"targets"`
	MaxTracks *int64      `toml:"max_tracks"`
	Groups    []groupFile `toml:"group"`
	rulesFile
}

type groupFile struct {
	Name      string   `toml:"name"`
	Tracks    []string `toml:"tracks"`
	Time      string   `toml:"time"`
	Points    *int64   `toml:"points"`
	Award     string   `toml:"award"`
	MinEnergy int64    `toml:"min_energy"`
	Sample    bool     `toml:"sample"`
	Needs     []string `toml:"needs"`
	NeedsPass string   `toml:"needs_pass"`
}

type submissionFile struct {
	Team  string `toml:"team"`
	Task  string `toml:"task"`
	At    moment `toml:"at"`
	Files string `toml:"files"`
	Program
}
