// Pitwall is the window: a track editor and race visualizer.
package main

import (
	"fmt"
	"os"
	"os/signal"
	"path/filepath"
	"syscall"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/app"
	"github.com/spf13/pflag"

	"pitwall/assets"
	"pitwall/editor"
	_ "pitwall/editor/locale"
	"pitwall/editor/view/show"
	"pitwall/render/site"
	"pitwall/solverrun"
	"pitwall/solverrun/builtin"
	"pitwall/solverrun/disk"
	"pitwall/solverrun/lab"
)

const usage = `usage: pitwall [TRACK [ROUTE.route] | FOLDER | CONTEST.toml]
       pitwall --show CONTEST.toml [--race-time 20s] [--from TASK]

Opens the window, by default with a sample track. --show presents a contest on the whole screen.
For the command line, see pit --help.`

func main() {
	builtin.ServeIfAsked()
	prepareSystem()
	if err := run(os.Args[1:]); err != nil {
		complain(err)
		os.Exit(2)
	}
}

func run(args []string) error {
	flags := pflag.NewFlagSet("pitwall", pflag.ContinueOnError)
	help := flags.BoolP("help", "h", false, "")
	version := flags.Bool("version", false, "")
	contest := flags.String("show", "", "")
	var options site.ShowOptions
	flags.DurationVar(&options.RaceTime, "race-time", site.DefaultRaceTime, "")
	flags.StringVar(&options.From, "from", "", "")
	switch err := flags.Parse(args); {
	case err != nil:
		return fmt.Errorf("%w; see pitwall --help", err)
	case *help:
		fmt.Println(usage)
		return nil
	case *version:
		fmt.Println("pitwall version", assets.Version)
		return nil
	}
	if err := checkDisplay(); err != nil {
		return err
	}
	if *contest != "" {
		return runShow(*contest, options)
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return err
	}
	go disk.RemoveLeftovers()
	a := newApp()
	quitOnSignal(a)
	return editor.New(a, fyne.Do, filepath.Join(config, "pitwall"), lab.DefaultPath(), flags.Args()...).Run()
}

func runShow(path string, options site.ShowOptions) error {
	presentation, err := site.OpenShow(path, options)
	if err != nil {
		return err
	}
	defer presentation.Close()
	if presentation.LogoFault != nil {
		complain(presentation.LogoFault)
	}
	screen := show.New(newApp(), presentation.Name+" – "+assets.Name, presentation.Show, func() {})
	screen.Resume(path).Window.ShowAndRun()
	return presentation.Fault
}

// quitOnSignal adds the hang-up to the signals on which Fyne quits by itself.
func quitOnSignal(a fyne.App) {
	signals := make(chan os.Signal, 1)
	signal.Notify(signals, solverrun.EndSignals()...)
	go func() {
		if <-signals == syscall.SIGHUP {
			fyne.Do(a.Quit)
		}
	}()
}

// newApp gives the app its ID last, so that Fyne keeps its preferences in memory. We store none,
// and it would rewrite their file at each start while other windows read it.
func newApp() fyne.App {
	nameless := metadata()
	nameless.ID = ""
	app.SetMetadata(nameless)
	a := app.New()
	app.SetMetadata(metadata())
	return a
}

// metadata repeats FyneApp.toml, which Fyne reads only from the working directory.
func metadata() fyne.AppMetadata {
	return fyne.AppMetadata{
		ID: assets.ID, Name: assets.Name, Version: assets.Version, Build: 1, Release: true,
		Icon: fyne.NewStaticResource("icon.png", assets.Icon), Migrations: map[string]bool{"fyneDo": true},
	}
}
