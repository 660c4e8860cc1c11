package confine

import (
	"math"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"pitwall/sim/simtest"
)

func TestQuota(t *testing.T) {
	root := t.TempDir()
	for name, text := range map[string]string{
		"cpu.max":                      "max 100000\n",
		"pod/cpu.max":                  "250000 100000\n",
		"pod/job/cpu.max":              "800000 100000\n",
		"small/cpu.max":                "50000 100000\n",
		"cpu,cpuacct/cpu.cfs_quota_us": "300000\n", "cpu,cpuacct/cpu.cfs_period_us": "100000\n",
	} {
		simtest.WriteFile(t, root, name, text)
	}
	for memberships, want := range map[string]int{
		"0::/\n": math.MaxInt, "0::/pod/job\n": 2, "0::/small\n": 1, "4:memory:/x\n3:cpu,cpuacct:/docker/abc\n": 3,
	} {
		if got := quota(memberships, root); got != want {
			t.Errorf("%q: got %d, want %d", memberships, got, want)
		}
	}
}

func TestToolchainsInTheHomeFolder(t *testing.T) {
	home := t.TempDir()
	var path []string
	for _, name := range []string{
		".pyenv/shims/python3", ".nvm/versions/node/v22/bin/node", ".cargo/bin/rustc",
		".sdkman/candidates/java/21/bin/java",
		".local/bin/tool", "project/bin/tool", "tool", "venv/bin/python3", "flat/tool",
	} {
		path = append(path, filepath.Dir(simtest.WriteFile(t, home, name, "")))
	}
	shown := []string{
		".pyenv/versions/3.12/x", ".nvm/versions/node/v22/lib/x", ".rustup/toolchains/x",
		".sdkman/candidates/java/21/lib/x", ".local/lib/python3.12/x", "project/bin/x",
		"venv/pyvenv.cfg", "venv/lib/python3.12/x", "flat/tool",
	}
	hidden := []string{
		".ssh/key", ".cargo/credentials.toml", ".local/share/x", "project/lib/x", "diary",
		"venv/.git/x", "venv/tracks/x", "venv/lib/mine/x", "flat/.git/x", ".pyenv/.git/x",
	}
	for _, name := range slices.Concat(shown, hidden) {
		simtest.WriteFile(t, home, name, "")
	}
	t.Setenv("HOME", home)
	t.Setenv("PATH", strings.Join(path, ":"))
	m := newMounts(Visibility{})
	for _, name := range slices.Concat(shown, hidden) {
		if got := m.shows(filepath.Join(home, name)); got != slices.Contains(shown, name) {
			t.Errorf("%s: shown is %v", name, got)
		}
	}
}
