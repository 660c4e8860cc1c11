package confine

import (
	"cmp"
	"maps"
	"os"
	"path/filepath"
	"slices"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
)

// mounts is which paths of this computer a sandbox shows.
type mounts struct {
	home  string
	shown map[string]bool // the deepest entry above a path decides
}

func newMounts(v Visibility) mounts {
	m := mounts{home: filepath.Clean(cmp.Or(os.Getenv("HOME"), "/home/pitwall")), shown: map[string]bool{}}
	wanted := slices.Concat(language.SystemFolders(), language.HostPaths(m.home), v.Paths)
	m.show(wanted)
	realPaths := map[string]string{}
	for path := range m.shown {
		realPaths[path] = disk.Real(path)
	}
	secrets := append([]string{disk.Real(m.home), disk.Real(os.TempDir())}, v.Secrets...)
	secrets = slices.DeleteFunc(secrets, func(secret string) bool { return slices.Contains(v.Paths, secret) })
	slices.Sort(secrets) // a folder before what is in it
	for _, secret := range secrets {
		m.hide(secret, realPaths)
	}
	// What lies in a hidden folder needs a mount of its own.
	m.show(slices.DeleteFunc(wanted, func(path string) bool {
		_, isSecret := slices.BinarySearch(secrets, disk.Real(path))
		return isSecret
	}))
	return m
}

func (m mounts) shows(path string) bool {
	for ; path != "/" && path != "."; path = filepath.Dir(path) {
		if shown, decided := m.shown[path]; decided {
			return shown
		}
	}
	return false
}

// show also shows where each link leads, since toolchains know their real paths.
func (m mounts) show(paths []string) {
	var names []string
	for _, path := range paths {
		names = append(names, path, disk.Real(path))
	}
	slices.Sort(names) // a folder before what is in it, which then needs no mount
	for _, name := range slices.Compact(names) {
		if _, err := os.Stat(name); err == nil && !m.shows(name) {
			m.shown[name] = true
		}
	}
}

// hide covers a secret under each name by which it is shown.
func (m mounts) hide(secret string, realPaths map[string]string) {
	for dir, realDir := range realPaths {
		relative, err := filepath.Rel(realDir, secret)
		if err != nil || !filepath.IsLocal(relative) {
			continue
		}
		name := filepath.Join(dir, relative)
		if m.shows(name) && disk.Exists(secret) && disk.Real(secret) == secret {
			m.shown[name] = false
		}
	}
}

// with adds the installation of a toolchain that is not on the PATH. It takes "" for none.
func (m mounts) with(toolchain string) mounts {
	if toolchain == "" {
		return m
	}
	m.shown = maps.Clone(m.shown)
	m.show(slices.DeleteFunc(language.InstallationOf(toolchain, m.home), func(path string) bool {
		_, decided := m.shown[path]
		return decided
	}))
	return m
}

// options are bubblewrap's. /proc is read-only, since root could set up the kernel through it.
func (m mounts) options() []string {
	options := []string{"--proc", "/proc", "--remount-ro", "/proc", "--dev", "/dev", "--dir", "/tmp", "--dir", m.home}
	var covers []string
	for _, path := range slices.Sorted(maps.Keys(m.shown)) {
		target := disk.Real(path)
		switch {
		case m.shown[path] && target != path && m.shows(target):
			// A link stays one, so that a program finds its real folder. It is also quicker than a mount.
			options = append(options, "--symlink", target, path)
		case m.shown[path]:
			options = append(options, "--ro-bind", path, path)
		case target != path: // it is covered where the link leads
		case disk.IsFolder(path):
			options = append(options, "--tmpfs", path)
			covers = append(covers, "--remount-ro", path)
		default:
			options = append(options, "--ro-bind", os.DevNull, path)
		}
	}
	return append(options, covers...)
}
