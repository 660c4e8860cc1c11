package confine

import (
	"bytes"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"syscall"

	"pitwall/solverrun/disk"
	"pitwall/solverrun/language"
)

// programFolder is where a program finds itself.
const programFolder = "/program"

// sandbox runs programs under bubblewrap. It is safe for concurrent use.
type sandbox struct {
	bwrap   string
	options []string
	mounts  mounts
	// env is what each process gets. allowed is what the user has added, which overrides all else.
	env, allowed []string
	overlay      bool

	mutex sync.Mutex
	// mountOptions has the options of the mounts, by the toolchain that a command adds to them.
	mountOptions map[string][]string
}

// NewSandbox tries a sandbox out. If this system allows none, the error is an *UnavailableError.
func NewSandbox(v Visibility) (Place, error) {
	bwrap, err := exec.LookPath("bwrap")
	if err != nil {
		return nil, &UnavailableError{"the package bubblewrap is not installed"}
	}
	s := &sandbox{bwrap: bwrap, mounts: newMounts(v), allowed: settingsOf(v.Variables)}
	s.mountOptions = map[string][]string{}
	s.options = strings.Fields(`--unshare-all --unshare-user --hostname pitwall --die-with-parent --as-pid-1
		--cap-drop ALL`)
	help, _ := exec.Command(bwrap, "--help").Output() // a broken one fails the trial
	if bytes.Contains(help, []byte("--disable-userns")) {
		s.options = append(s.options, "--disable-userns")
	}
	s.env = []string{"PATH=" + os.Getenv("PATH"), "HOME=" + s.mounts.home, contestLocale}
	s.env = append(s.env, language.Environment()...)
	scratch, err := disk.NewScratch()
	if err != nil {
		return nil, err
	}
	defer scratch.Remove()
	s.overlay = s.try(scratch, true) == nil
	if s.overlay {
		return s, nil
	}
	if err := s.try(scratch, false); err != nil {
		return nil, &UnavailableError{err.Error() + restrictionHint()}
	}
	return s, nil
}

// settingsOf gives each name its present value, and leaves out those that have none.
func settingsOf(variables []string) (settings []string) {
	for _, variable := range variables {
		if strings.Contains(variable, "=") {
			settings = append(settings, variable)
		} else if value, set := os.LookupEnv(variable); set {
			settings = append(settings, variable+"="+value)
		}
	}
	return settings
}

// CanOverlay needs bubblewrap 0.11 and Linux 5.11.
func (s *sandbox) CanOverlay() bool { return s.overlay }

func (s *sandbox) Shows(path string) bool { return s.mounts.shows(path) }

func (s *sandbox) Passes(variable string) bool {
	isIt := func(setting string) bool { return strings.HasPrefix(setting, variable+"=") }
	return slices.ContainsFunc(s.env, isIt) || slices.ContainsFunc(s.allowed, isIt)
}

func (*sandbox) PathOf(string) string { return programFolder }

func (s *sandbox) try(scratch *disk.Scratch, overlay bool) error {
	output, err := os.Create(filepath.Join(scratch.Dir, "output"))
	if err != nil {
		return err
	}
	defer output.Close()
	launch := Launch{Args: []string{"/bin/sh", "-c", ":"}, Dir: scratch.Dir}
	launch.Stdin = output
	launch.Stdout = output
	launch.Stderr = output
	family, err := s.start(launch, Conditions{Folder: scratch.Dir, Overlay: overlay})
	if err != nil {
		return err
	}
	defer family.Kill()
	_, err = family.Wait()
	if said := bytes.TrimSpace(readFile(output.Name())); err != nil && len(said) > 0 {
		return errors.New(string(said))
	}
	return err
}

func restrictionHint() string {
	if bytes.HasPrefix(readFile("/proc/sys/kernel/apparmor_restrict_unprivileged_userns"), []byte("1")) {
		return " (AppArmor keeps user namespaces from bubblewrap; load its profile bwrap-userns-restrict)"
	}
	return ""
}

// start passes bubblewrap its options through a pipe, which keeps them out of the list of processes.
func (s *sandbox) start(launch Launch, c Conditions) (*Family, error) {
	options, err := s.optionsFor(launch, c)
	if err != nil {
		return nil, err
	}
	files, err := newBwrapFiles()
	if err != nil {
		return nil, &HostError{err}
	}
	defer files.closeAfterStart()
	if c.Overlay {
		files.first.copies = newCopies(c)
	}
	script := runProgram + awaitOthers + awaitMeasuring
	if c.Build {
		script = runProgram + awaitMeasuring
	}
	cmd := launch.command(slices.Concat([]string{s.bwrap, "--args", "4", "/bin/sh", "-c", script, "sh"}, launch.Args))
	cmd.Dir = "/"
	cmd.Env = slices.Concat(s.env, launch.Env, s.allowed)
	cmd.ExtraFiles = files.theirs
	// A session of its own keeps a sandbox away from the user's terminal.
	family, err := startFamily(cmd, syscall.SysProcAttr{Setsid: true}, launch, c)
	if err != nil {
		files.first.close()
		return nil, err
	}
	family.sandbox = files.first
	// Wait reports a bubblewrap that has failed.
	_, _ = files.options.WriteString(strings.Join(options, "\x00") + "\x00")
	return family, nil
}

func (s *sandbox) optionsFor(launch Launch, c Conditions) ([]string, error) {
	workDir, err := filepath.Rel(c.Folder, launch.Dir)
	if err != nil {
		return nil, err
	}
	folder := []string{"--bind", c.Folder, programFolder}
	if c.Overlay {
		folder = []string{"--overlay-src", c.Folder, "--tmp-overlay", programFolder}
	}
	rest := []string{"--chdir", filepath.Join(programFolder, workDir), "--seccomp", "5", "--info-fd", "6"}
	return slices.Concat(s.options, s.mountsFor(toolchainOf(launch, c.Folder)), folder, rest), nil
}

// toolchainOf is the compiler or interpreter that a command names by its path, or through a link as in
// a venv. It is empty for any other program.
func toolchainOf(launch Launch, folder string) string {
	if !strings.Contains(launch.Args[0], "/") {
		return ""
	}
	for _, path := range disk.LinkChain(disk.Resolve(launch.Dir, launch.Args[0])) {
		if !disk.Within(folder, path) && language.IsTool(path) && language.IsTool(disk.Real(path)) {
			return path
		}
	}
	return ""
}

func (s *sandbox) mountsFor(toolchain string) []string {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if s.mountOptions[toolchain] == nil {
		s.mountOptions[toolchain] = s.mounts.with(toolchain).options()
	}
	return s.mountOptions[toolchain]
}

// bwrapFiles connect Pitwall with one bubblewrap.
type bwrapFiles struct {
	// theirs become bubblewrap's files 3 to 6: the socket, the options, the seccomp filter and the info.
	theirs  []*os.File
	options *os.File
	first   *firstProcess
}

func newBwrapFiles() (*bwrapFiles, error) {
	ourSocket, theirSocket, socketErr := socketPair()
	theirOptions, ourOptions, optionsErr := os.Pipe()
	filter, filterErr := filterPipe()
	ourInfo, theirInfo, infoErr := os.Pipe()
	files := &bwrapFiles{
		theirs:  []*os.File{theirSocket, theirOptions, filter, theirInfo},
		options: ourOptions,
		first:   &firstProcess{socket: ourSocket, info: ourInfo},
	}
	if err := errors.Join(socketErr, optionsErr, filterErr, infoErr); err != nil {
		files.closeAfterStart()
		files.first.close()
		return nil, err
	}
	return files, nil
}

func (f *bwrapFiles) closeAfterStart() {
	f.options.Close()
	for _, file := range f.theirs {
		file.Close()
	}
}

// socketPair is used in place of pipes, which the program could open through /proc.
func socketPair() (ours, theirs *os.File, err error) {
	fds, err := syscall.Socketpair(syscall.AF_UNIX, syscall.SOCK_STREAM|syscall.SOCK_CLOEXEC, 0)
	if err != nil {
		return nil, nil, err
	}
	return os.NewFile(uintptr(fds[0]), "socket"), os.NewFile(uintptr(fds[1]), "socket"), nil
}
