package main

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"runtime"
	"slices"

	"github.com/spf13/cobra"

	"pitwall/render"
	"pitwall/render/export"
	"pitwall/render/logo"
	"pitwall/render/race"
	"pitwall/sim"
	"pitwall/sim/words"
	"pitwall/solverrun/disk"
)

// renderer holds the flags of pit render.
type renderer struct {
	output, size, theme, title            string
	names, colors, logos                  []string
	step                                  int
	options                               export.Options
	paper                                 string
	noLabels, coordinates, key            bool
	view                                  []int
	noCaption, noGrid, noLegend, scaleBar bool
}

func renderCommand() *cobra.Command {
	var r renderer
	cmd := &cobra.Command{
		Use:   "render TRACK|FOLDER [ROUTEFILE...] -o FILE",
		Short: "Draw a track and its routes, or a folder of tracks, as a picture, a PDF or a film",
		Example: "  pit render easy.map best.route -o race.png\n" +
			"  pit render easy.map a.route b.route -o race.gif --size 800x500 --theme light\n" +
			"  pit render tracks -o booklet.pdf",
		Args: arguments(1, math.MaxInt),
		RunE: func(_ *cobra.Command, args []string) error { return r.run(args[0], args[1:]) },
	}
	flags := cmd.Flags()
	flags.StringVarP(&r.output, "output", "o", "", "the picture: .png, .jpg, .svg, .pdf, .gif, .mp4 or .webm")
	flags.StringVar(&r.size, "size", "1600x1000", "width and height in pixels")
	flags.IntVar(&r.step, "step", race.Finished, "show the race at this step; a film ends there")
	flags.Lookup("step").DefValue = "the end"
	flags.StringVar(&r.theme, "theme", "", "light or dark (default: light for a PDF or a folder, and else dark)")
	flags.StringVar(&r.paper, "paper", string(export.A4), "a PDF's pages: a4 or letter")
	flags.BoolVar(&r.noLabels, "no-labels", false, "leave out the fields' numbers and energies")
	flags.BoolVar(&r.coordinates, "coordinates", false, "number the grid, as a PDF always does")
	flags.BoolVar(&r.key, "key", false, "explain the fields' colours in the caption, as a PDF always does")
	flags.IntSliceVar(&r.view, "view", nil, "show only the area `x1,y1,x2,y2`")
	flags.BoolVar(&r.noCaption, "no-caption", false, "leave out the band with the figures")
	flags.BoolVar(&r.noGrid, "no-grid", false, "leave out the grid")
	flags.BoolVar(&r.noLegend, "no-legend", false, "leave out the legend of speeds")
	flags.BoolVar(&r.scaleBar, "scale-bar", false, "show a bar with a distance")
	flags.StringVar(&r.title, "title", "", "the caption's title; by default the track's")
	flags.IntVar(&r.options.From, "from", 0, "the step at which a film starts")
	flags.Float64Var(&r.options.Speed, "speed", 0, "a film's steps a second; by default it lasts up to 12 s")
	flags.StringArrayVar(&r.names, "name", nil, "a car's name, once for each route")
	flags.StringArrayVar(&r.colors, "color", nil, "a car's HTML colour, once for each route")
	flags.StringArrayVar(&r.logos, "logo", nil, "a car's logo, once for each route; empty for none")
	offer(cmd, "theme", "light", "dark")
	return cmd
}

func (r *renderer) run(trackPath string, routePaths []string) error {
	if r.output == "" {
		return errors.New("name the picture with -o, for instance -o race.png")
	}
	format, err := export.FormatOf(r.output)
	if err != nil {
		return err
	}
	pic, err := r.layout(format, disk.IsFolder(trackPath))
	if err != nil {
		return err
	}
	outputs := disk.NewOutputs(slices.Concat(routePaths, r.logos, []string{trackPath})...)
	if err := outputs.Add(r.output, disk.PictureFile, "the picture"); err != nil {
		return err
	}
	if disk.IsFolder(trackPath) {
		return r.drawFolder(pic, format, trackPath, routePaths)
	}
	if err := r.load(&pic.Scene, trackPath, routePaths); err != nil {
		return err
	}
	pic.Title = cmp.Or(r.title, pic.Track.Title(), disk.Stem(trackPath))
	var progress func(float64)
	if format.Moves() && len(routePaths) == 0 {
		say("No route is given, so nothing moves in this film.")
	}
	if format.Moves() {
		bar := newProgress(100, "drawing")
		defer func() { _ = bar.Finish() }()
		progress = func(done float64) { _ = bar.Set(int(100 * done)) }
	}
	ctx, stop := interruptible()
	defer stop()
	data, err := export.Encode(ctx, pic, r.options, format, progress)
	if err != nil {
		return err
	}
	return disk.Write(r.output, data)
}

func (r *renderer) drawFolder(model race.Picture, format export.Format, folder string, routePaths []string) error {
	if len(routePaths) > 0 || model.View != nil || r.title != "" {
		return errors.New("a folder is drawn without routes, --view and --title")
	}
	pictures, err := export.PicturesOf(folder, model)
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	data, err := export.EncodeSet(ctx, pictures, r.options, format, nil)
	if err != nil {
		return err
	}
	return disk.Write(r.output, data)
}

// layout turns the flags into a picture that has no track and no cars yet. load adds those.
func (r *renderer) layout(format export.Format, isSet bool) (pic race.Picture, err error) {
	pic.Caption = !r.noCaption
	pic.Step = float64(min(r.step, race.Finished))
	pic.Legend = !r.noLegend
	pic.ScaleBar = r.scaleBar
	pic.NoLabels = r.noLabels
	pic.Coordinates = r.coordinates || format == export.PDF
	pic.Key = r.key || format == export.PDF
	pic.TeamColors = len(r.colors) == 1
	if !r.noGrid {
		pic.Grid = race.DefaultGrid
	}
	pic.Size, err = format.ParseSize(r.size)
	if err != nil {
		return pic, err
	}
	if r.step < 0 {
		return pic, errors.New("--step cannot be negative")
	}
	if v := r.view; len(v) == 4 {
		area := sim.Span(sim.Point{X: v[0], Y: v[1]}, sim.Point{X: v[2], Y: v[3]})
		pic.View = new(render.Camera{Size: pic.Size, Scale: 1}.Fitted(area))
	} else if len(v) > 0 {
		return pic, errors.New("--view takes four numbers: x1,y1,x2,y2")
	}
	if r.options.Paper, err = export.ParsePaper(r.paper); err != nil {
		return pic, err
	}
	theme := "dark"
	if format == export.PDF || isSet {
		theme = "light"
	}
	pic.Theme, err = render.ThemeNamed(cmp.Or(r.theme, theme))
	return pic, err
}

func (r *renderer) liveries(routePaths []string) (liveries []render.Livery, err error) {
	for flag, values := range map[string]*[]string{"--name": &r.names, "--color": &r.colors, "--logo": &r.logos} {
		if *values == nil {
			*values = make([]string, len(routePaths))
		}
		if len(*values) != len(routePaths) {
			times := words.Count(len(routePaths), "time")
			return nil, fmt.Errorf("%s must come once for each route: %s, not %d", flag, times, len(*values))
		}
	}
	var said []error
	for i, path := range routePaths {
		if _, err := render.ParseColor(cmp.Or(r.colors[i], "black")); err != nil {
			return nil, err
		}
		livery, err := logo.Livery(cmp.Or(r.names[i], disk.Stem(path)), r.colors[i], r.logos[i], i)
		if _, missing := errors.AsType[logo.MissingConverter](err); err != nil && !missing {
			return nil, err
		}
		if err != nil && !slices.Contains(said, err) {
			said = append(said, err)
			say(words.Sentence(err.Error()))
		}
		liveries = append(liveries, livery)
	}
	return liveries, nil
}

func (r *renderer) load(scene *race.Scene, trackPath string, routePaths []string) error {
	liveries, err := r.liveries(routePaths)
	if err != nil {
		return err
	}
	read := disk.ReadTrack
	if len(routePaths) > 0 {
		read = disk.ReadRaceableTrack
	}
	scene.Track, err = read(trackPath)
	if err != nil {
		return err
	}
	for i, path := range routePaths {
		route, count, err := readRoutes(path)
		if err != nil {
			return err
		}
		if count == 0 {
			return fmt.Errorf("%s holds no route", path)
		}
		scene.Racers = append(scene.Racers, race.Racer{Livery: liveries[i], Replay: scene.Track.Drive(route)})
	}
	if len(scene.Racers) == 1 {
		scene.Misses = race.MissesOf(scene.Racers[0].Replay, runtime.GOMAXPROCS(0))
	}
	return nil
}
